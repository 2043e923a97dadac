/** Reading, writing and hashing of byte arrays. */
@NullMarked
package dev.bykey.internal.bytes;

import org.jspecify.annotations.NullMarked;

/** Compressed text other than gzip. */
@NullMarked
package dev.bykey.formats.internal.compress;

import org.jspecify.annotations.NullMarked;

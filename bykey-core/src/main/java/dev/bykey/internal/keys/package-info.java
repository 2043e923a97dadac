/** When two keys are equal, and hashes of them that are the same in every JVM. */
@NullMarked
package dev.bykey.internal.keys;

import org.jspecify.annotations.NullMarked;

/** Writes datasets as table files, whole or not at all. */
@NullMarked
package dev.bykey.formats.internal.write;

import org.jspecify.annotations.NullMarked;

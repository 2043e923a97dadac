/** Delimited text. */
@NullMarked
package dev.bykey.formats.internal.csv;

import org.jspecify.annotations.NullMarked;

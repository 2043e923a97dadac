/** Reads the values of a column as what they are: numbers, dates and times, or text. */
@NullMarked
package dev.bykey.formats.internal.values;

import org.jspecify.annotations.NullMarked;

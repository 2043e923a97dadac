/** Reads chosen columns of CSV, TSV and JSON Lines files into datasets; see {@link Table}. */
@NullMarked
package dev.bykey.formats;

import org.jspecify.annotations.NullMarked;

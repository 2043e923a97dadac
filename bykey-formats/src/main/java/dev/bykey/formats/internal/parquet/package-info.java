/**
 * Reads and writes Parquet files. Every length and count in a file is checked before memory is set
 * aside for it, which Apache's reader does not do.
 */
@NullMarked
package dev.bykey.formats.internal.parquet;

import org.jspecify.annotations.NullMarked;

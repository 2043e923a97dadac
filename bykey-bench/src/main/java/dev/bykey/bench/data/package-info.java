/** The rows that every engine is given, and the checksum of its answer. */
@NullMarked
package dev.bykey.bench.data;

import org.jspecify.annotations.NullMarked;

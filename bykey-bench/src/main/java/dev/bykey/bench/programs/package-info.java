/**
 * Whole programs in Spark's Java API, on their own types. bykey runs this same package once ported.
 */
@NullMarked
package dev.bykey.bench.programs;

import org.jspecify.annotations.NullMarked;

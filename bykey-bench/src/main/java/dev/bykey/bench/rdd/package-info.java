/** Jobs in Spark's Java API. bykey runs this same package once ported. */
@NullMarked
package dev.bykey.bench.rdd;

import org.jspecify.annotations.NullMarked;

/**
 * Jobs written once, for bykey. Spark runs this same package with its types renamed, so it keeps to
 * the API that the two share.
 */
@NullMarked
package dev.bykey.bench.rdd;

import org.jspecify.annotations.NullMarked;

/** bykey on Spark against Spark's own operators, on a cluster of two executors on loopback. */
@NullMarked
package dev.bykey.bench.cluster;

import org.jspecify.annotations.NullMarked;

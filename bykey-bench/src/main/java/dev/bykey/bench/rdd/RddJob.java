package dev.bykey.bench.rdd;

import org.apache.spark.api.java.JavaSparkContext;

/** A whole job, which returns its answer's checksum. */
interface RddJob {
  long run(JavaSparkContext ctx, long rows) throws Exception;
}

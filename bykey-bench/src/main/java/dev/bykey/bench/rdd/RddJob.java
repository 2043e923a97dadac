package dev.bykey.bench.rdd;

import dev.bykey.rdd.ByKey;

/** A whole job, which returns its answer's checksum. */
interface RddJob {
  long run(ByKey ctx, long rows) throws Exception;
}

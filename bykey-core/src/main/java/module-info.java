/** Spark's keyed-RDD model as a small library. Start at {@code dev.bykey.rdd.ByKey}. */
@org.jspecify.annotations.NullMarked
module dev.bykey {
  requires transitive org.jspecify;

  exports dev.bykey;
  exports dev.bykey.aggregate;
  exports dev.bykey.function;
  exports dev.bykey.io;
}

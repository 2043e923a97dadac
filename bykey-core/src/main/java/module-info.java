/** Spark's keyed-RDD model as a small library. Start at {@code dev.bykey.rdd.ByKey}. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // The modules that it exports to are built after it.
module dev.bykey {
  requires transitive org.jspecify;
  requires com.dynatrace.hash4j;
  requires jdk.unsupported; // Creates a plain class's objects without running a constructor.
  requires java.management;

  exports dev.bykey;
  exports dev.bykey.aggregate;
  exports dev.bykey.function;
  exports dev.bykey.io;
  exports dev.bykey.metrics;
  exports dev.bykey.rdd;
  exports dev.bykey.internal to
      dev.bykey.cli,
      dev.bykey.formats;
  exports dev.bykey.internal.data.batch to
      dev.bykey.cli,
      dev.bykey.formats;
  exports dev.bykey.internal.exec.fold to
      dev.bykey.cli;
  exports dev.bykey.internal.storage.text to
      dev.bykey.cli,
      dev.bykey.formats;
  exports dev.bykey.internal.util to
      dev.bykey.cli,
      dev.bykey.formats;

  uses dev.bykey.internal.plan.BackendProvider;
  uses dev.bykey.internal.util.Decompressor;
}

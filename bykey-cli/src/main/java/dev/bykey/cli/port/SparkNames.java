package dev.bykey.cli.port;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What Spark's classes are called in bykey, and what to do about those that have no counterpart.
 */
final class SparkNames {
  static final String CONTEXT = "dev.bykey.rdd.ByKey";
  static final String CONF = "dev.bykey.rdd.ByKeyConf";
  static final String OPTIONAL = "java.util.Optional";
  static final String REGISTRATOR = "org.apache.spark.serializer.KryoRegistrator";

  private static final String SPARK = "org.apache.spark.";
  private static final String TABLES = "use Table.read and a record, or bykey group";
  private static final String ON_SPARK = "run it on Spark with --master";

  /** By qualified name. */
  static final Map<String, String> TYPES = new HashMap<>();

  /** Spark's classes that have no counterpart, and are often named under a wildcard import. */
  static final Set<String> OTHERS = new HashSet<>();

  private static final Map<String, String> ADVICE = new HashMap<>();

  static {
    rename(SPARK, "SparkContext api.java.JavaSparkContext sql.SparkSession", CONTEXT);
    rename(SPARK, "SparkConf sql.SparkSession.Builder", CONF);
    rename(SPARK, "api.java.JavaRDD", "dev.bykey.rdd.Rdd");
    rename(SPARK, "api.java.JavaPairRDD", "dev.bykey.rdd.PairRdd");
    rename(SPARK, "api.java.JavaDoubleRDD", "dev.bykey.rdd.DoubleRdd");
    rename(SPARK, "api.java.JavaRDDLike", "dev.bykey.rdd.RddLike");
    rename(SPARK, "api.java.Optional", OPTIONAL);
    rename(SPARK, "api.java.StorageLevels", "dev.bykey.StorageLevel");
    rename(SPARK, "SparkException", "dev.bykey.ByKeyException");
    rename("scala.", "Tuple2", "dev.bykey.Pair");
    rename("scala.", "Tuple3", "dev.bykey.Triple");
    rename("scala.", "Tuple4", "dev.bykey.Quadruple");
    rename("scala.", "Serializable", "java.io.Serializable");
    move("RangePartitioner util.StatCounter", "dev.bykey.rdd.");
    move("Partitioner HashPartitioner broadcast.Broadcast storage.StorageLevel", "dev.bykey.");
    move(
        "util.AccumulatorV2 util.LongAccumulator util.DoubleAccumulator util.CollectionAccumulator",
        "dev.bykey.");
    for (String name :
        words(
            "Function Function0 Function2 PairFunction DoubleFunction VoidFunction VoidFunction2"
                + " FlatMapFunction FlatMapFunction2 PairFlatMapFunction DoubleFlatMapFunction")) {
      move("api.java.function." + name, "dev.bykey.function.");
    }
    for (String name :
        words(
            "sql.Dataset sql.Row sql.RowFactory sql.Encoders sql.Encoder sql.Column sql.functions"
                + " sql.SQLContext sql.SaveMode TaskContext SparkFiles serializer.KryoSerializer serializer.KryoRegistrator")) {
      OTHERS.add(SPARK + name);
    }
    OTHERS.addAll(words("scala.Option scala.Tuple5 scala.Tuple6 com.esotericsoftware.kryo.Kryo"));

    advise(
        "read sql table createDataFrame createDataset udf conf catalog sqlContext",
        "bykey has no SQL; " + TABLES);
    advise(
        "hadoopFile hadoopRDD newAPIHadoopFile newAPIHadoopRDD sequenceFile hadoopConfiguration",
        "use textFile, objectFile or Table.read");
    advise(
        "saveAsHadoopFile saveAsNewAPIHadoopFile saveAsHadoopDataset saveAsNewAPIHadoopDataset",
        "use saveAsTextFile, saveAsObjectFile or Table.write");
    advise(
        "checkpoint localCheckpoint setCheckpointDir isCheckpointed",
        "delete it, since a long plan needs none, or use cache()");
    advise(
        "countAsync collectAsync takeAsync foreachAsync foreachPartitionAsync",
        "call the plain action on a thread of your own");
    advise(
        "countApprox countByValueApprox countByKeyApprox sumApprox meanApprox",
        "use the exact action");
    advise("pipe", "start the process in mapPartitions");
    advise(
        "binaryFiles binaryRecords addFile",
        "read the files with java.nio.file.Files, in a function if they are many");
    advise("sampleByKeyExact", "use sampleByKey");
    advise("partitions", "use getNumPartitions()");
    advise("context", "pass the context itself");
    advise("rdd", "use the dataset itself");
    advise("copy productElement productIterator", "use its parts");
  }

  private SparkNames() {}

  /** Whether a qualified name belongs to what only Spark's jars bring. */
  static boolean isSparks(String name) {
    return name.startsWith(SPARK)
        || name.startsWith("scala.")
        || name.startsWith("org.apache.hadoop.")
        || name.startsWith("com.esotericsoftware.kryo.");
  }

  static String adviceForMethod(String name) {
    return ADVICE.getOrDefault(name, "delete it, or " + ON_SPARK);
  }

  static String adviceForType(String name) {
    if (name.startsWith(SPARK + "sql.")) {
      return "bykey has no SQL; " + TABLES;
    } else if (name.startsWith("org.apache.hadoop.")) {
      return "use textFile, objectFile or Table.read, and their ways to save";
    } else if (name.startsWith("scala.Tuple")) {
      return "use a record";
    } else if (name.startsWith("scala.")) {
      return "use the JDK's types";
    } else if (name.contains("ryo") || name.contains(".serializer.")) {
      return "delete it, since bykey needs no serializer";
    } else if (name.endsWith(".TaskContext")) {
      return "use mapPartitionsWithIndex";
    }
    return ON_SPARK;
  }

  static String simple(String qualified) {
    return qualified.substring(qualified.lastIndexOf('.') + 1);
  }

  private static void rename(String prefix, String names, String target) {
    words(names).forEach(name -> TYPES.put(prefix + name, target));
  }

  private static void move(String names, String target) {
    words(names).forEach(name -> TYPES.put(SPARK + name, target + simple(name)));
  }

  private static void advise(String methods, String advice) {
    words(methods).forEach(name -> ADVICE.put(name, advice));
  }

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }
}

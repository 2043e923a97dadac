package dev.bykey.bench.peers;

import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Checkout;
import dev.bykey.bench.harness.Contender;
import dev.bykey.bench.rdd.RddEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;

/** Makes Spark's jobs from bykey's, by renaming types and compiling, so that both run one text. */
public final class SparkPort {
  /** The name of Spark's RDD engine in the results. */
  public static final String NAME = "spark-rdd";

  private static final String PACKAGE = "dev.bykey.bench.ported";
  private static final String HEADER =
      """
      package %s;
      import dev.bykey.bench.peers.SparkContexts;
      import org.apache.spark.HashPartitioner;
      import org.apache.spark.api.java.*;
      import org.apache.spark.api.java.Optional;
      import org.apache.spark.api.java.function.*;
      import org.apache.spark.broadcast.Broadcast;
      import org.apache.spark.storage.StorageLevel;
      import scala.Tuple2;
      """
          .formatted(PACKAGE)
          .replace('\n', ' ');

  private record Renaming(String regex, String replacement) {}

  private static final List<Renaming> RENAMINGS =
      List.of(
          new Renaming(
              "(?m)^(package |import dev\\.bykey\\.(?!bench)|import java.util.Optional).*", ""),
          new Renaming("dev\\.bykey\\.bench\\.rdd", PACKAGE),
          new Renaming("ByKey\\.create\\(\\)", "SparkContexts.create()"),
          new Renaming("\\bctx\\s*\\.range\\(", "SparkContexts.range(ctx, "),
          new Renaming("\\bByKey\\b", "JavaSparkContext"),
          new Renaming("\\b(Pair|Double|)Rdd\\b", "Java$1RDD"),
          new Renaming("\\bPair\\.of\\(", "new Tuple2<>("),
          new Renaming("\\bPair\\b", "Tuple2"),
          new Renaming("(?<=\\.)first(?=\\(\\))|(?<=::)first\\b", "_1"),
          new Renaming("(?<=\\.)second(?=\\(\\))|(?<=::)second\\b", "_2"));

  private SparkPort() {}

  /** Spark's RDDs, running the jobs of {@code dev.bykey.bench.rdd}. */
  public static Contender engine(Bench bench) throws IOException {
    return new Contender(NAME, portedName(RddEngine.class), port(bench, Checkout.sources("rdd")));
  }

  /** The name of a class of the jobs' package, once {@link #engine} has ported it. */
  public static String portedName(Class<?> type) {
    return PACKAGE + "." + type.getSimpleName();
  }

  /** The command that runs a single-file bykey program on Spark. It can be added to. */
  public static List<String> program(Bench bench, Path source, String... jvmOptions)
      throws IOException {
    List<String> options = port(bench, List.of(source));
    options.addAll(List.of(jvmOptions));
    List<String> command = bench.java(options);
    command.add(className(source));
    return command;
  }

  /** Compiles the sources onto the engines' class path, and returns the JVM options they need. */
  private static List<String> port(Bench bench, List<Path> sources) throws IOException {
    Path directory = Files.createDirectories(bench.scratch().resolve("ported"));
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-nowarn", "-encoding", "UTF-8"));
    arguments.addAll(List.of("-XDstringConcat=inline", "-d", bench.classes().toString()));
    arguments.addAll(List.of("-cp", System.getProperty("java.class.path")));
    for (Path source : sources) {
      String text = Files.readString(source);
      for (Renaming renaming : RENAMINGS) {
        text = text.replaceAll(renaming.regex(), renaming.replacement());
      }
      arguments.add(
          Files.writeString(directory.resolve(source.getFileName()), HEADER + text).toString());
    }
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    if (javac.run(System.out, System.err, arguments.toArray(String[]::new)) != 0) {
      throw new IOException("once renamed, these do not compile against Spark: " + sources);
    }
    List<String> options = new ArrayList<>(SparkContexts.jvmOptions());
    String classes = sources.stream().map(SparkPort::className).collect(Collectors.joining(","));
    options.add("-D" + SparkKryo.PORTED_CLASSES + "=" + classes);
    return options;
  }

  private static String className(Path source) {
    return PACKAGE + "." + source.getFileName().toString().replace(".java", "");
  }
}

package dev.bykey.bench.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Starts the engines' processes, all with the same options. */
final class Processes {
  private final Settings settings;
  private final Path scratch;

  Processes(Settings settings, Path scratch) {
    this.settings = settings;
    this.scratch = scratch;
  }

  List<String> java(String classPath, List<String> options) {
    List<String> tuned =
        new ArrayList<>(
            List.of("-XX:+UseParallelGC", "-Xms" + settings.heap(), "-Xmx" + settings.heap()));
    if (System.getProperty("os.name").equals("Linux")) {
      tuned.add("-XX:+UseTransparentHugePages");
    }
    tuned.addAll(options);
    return plainJava(classPath, tuned);
  }

  /** A JVM with its default collector and heap. */
  List<String> plainJava(String classPath, List<String> options) {
    List<String> command = new ArrayList<>();
    command.add(settings.javaHome.resolve("bin/java").toString());
    command.addAll(properties());
    command.addAll(options);
    command.addAll(settings.jvmOptions);
    command.addAll(List.of("-cp", classPath));
    return command;
  }

  /** What {@link Engine#scratch} and {@link Engine#threads} read. */
  private List<String> properties() {
    return List.of("-Djava.io.tmpdir=" + scratch, "-Dbykey.threads=" + settings.threads);
  }

  /** Runs a command to its end, passing on each line that it prints, and returns its status. */
  int run(Build build, List<String> command, Consumer<String> lines)
      throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(build.adapt(command)).directory(scratch.toFile());
    // No build may use, or push out, the jobs and class archives that another's launcher has
    // cached.
    builder
        .environment()
        .put("XDG_CACHE_HOME", scratch.resolve("cache" + build.suffix()).toString());
    builder.environment().put("JAVA_HOME", settings.javaHome.toString());
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    builder.environment().put("SPARK_HOME", scratch.toString());
    builder.environment().put("SPARK_SCALA_VERSION", "2.13");
    // The launcher reads this, so that a whole program has the same heap as its peer.
    builder
        .environment()
        .put("JAVA_OPTS", "-Xmx" + settings.heap() + " " + String.join(" ", properties()));
    Process process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    CompletableFuture.delayedExecutor(settings.timeout, SECONDS).execute(() -> stop(process));
    try (BufferedReader output = process.inputReader(UTF_8)) {
      output.lines().forEach(lines);
      return process.waitFor();
    } finally {
      stop(process);
    }
  }

  /** The lines that a command prints. It must succeed. */
  List<String> output(Build build, List<String> command) throws IOException, InterruptedException {
    List<String> lines = new ArrayList<>();
    int status = run(build, command, lines::add);
    if (status != 0) {
      throw new IOException(build.adapt(command).get(0) + " ended with status " + status);
    }
    return lines;
  }

  private static void stop(Process process) {
    if (process.isAlive()) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.toHandle().destroyForcibly();
    }
  }
}

package dev.bykey.bench.harness;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A build of bykey that cases run on.
 *
 * @param suffix what follows an engine's name in the results; empty for the checkout's build
 * @param root the source tree, with its launcher
 * @param classPath the library, the cases and the peers
 */
record Build(String suffix, Path root, String classPath) {
  /** The benchmark's packages that call the library in an engine's JVM and need no porting. */
  private static final List<String> CASE_PACKAGES = List.of("heavy", "aggregators");

  private static final List<String> JARS =
      List.of("bykey-cli/target/bykey.jar", "bykey-spark/target/bykey-spark.jar");
  private static final int SHORT_HASH = 7;

  /** The build that the benchmark itself runs on. */
  static Build running() {
    return new Build("", Checkout.root(), System.getProperty("java.class.path"));
  }

  /** The checkout's build and the commit's, set up alike so that only the library differs. */
  static List<Build> checkoutAnd(String commit, Path scratch)
      throws IOException, InterruptedException {
    String hash = Commits.resolve(commit);
    return List.of(
        withCases("", Checkout.root(), scratch),
        withCases("@" + hash.substring(0, SHORT_HASH), Commits.built(hash), scratch));
  }

  /** Compiles the cases anew, since two builds that take the same source may not link alike. */
  private static Build withCases(String suffix, Path root, Path scratch) throws IOException {
    Path cases = scratch.resolve("cases" + suffix);
    List<String> entries = new ArrayList<>(List.of(cases.toString()));
    JARS.forEach(jar -> entries.add(root.resolve(jar).toString()));
    Stream.of(running().classPath.split(File.pathSeparator, -1))
        .filter(entry -> !isLibrary(entry))
        .forEach(entries::add);
    Build build = new Build(suffix, root, String.join(File.pathSeparator, entries));
    List<Path> sources = new ArrayList<>();
    for (String name : CASE_PACKAGES) {
      sources.addAll(Checkout.sources(name));
    }
    build.compile(sources, Files.createDirectories(cases));
    return build;
  }

  void compile(List<Path> sources, Path classes) throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-nowarn", "-encoding", "UTF-8"));
    arguments.addAll(List.of("--release", "17", "-d", classes.toString(), "-cp", classPath));
    sources.forEach(source -> arguments.add(source.toString()));
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    if (javac.run(System.err, System.err, arguments.toArray(String[]::new)) != 0) {
      throw new IOException("the cases do not compile against the build in " + root);
    }
  }

  /** The library and the benchmark's own classes. */
  String classPathWithoutPeers() {
    return Stream.of(classPath.split(File.pathSeparator, -1))
        .filter(entry -> !entry.endsWith(".jar") || isLibrary(entry))
        .collect(Collectors.joining(File.pathSeparator));
  }

  private static boolean isLibrary(String classPathEntry) {
    Path entry = Path.of(classPathEntry).toAbsolutePath();
    // Maven may spell the checkout's path another way, so the module is known by its own name.
    return entry.endsWith("classes")
        ? isLibraryModule(entry.getName(entry.getNameCount() - 3))
        : isLibraryModule(entry.getFileName());
  }

  private static boolean isLibraryModule(Path name) {
    return name.toString().matches("bykey(?!-bench).*");
  }

  /** The command, with this build's launcher in place of {@link Checkout#launcher}. */
  List<String> adapt(List<String> command) {
    String usual = Checkout.launcher().get(0);
    String own = root.resolve("bykey").toString();
    return command.stream().map(word -> word.equals(usual) ? own : word).toList();
  }
}

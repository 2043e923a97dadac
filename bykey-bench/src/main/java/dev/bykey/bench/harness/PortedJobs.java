package dev.bykey.bench.harness;

import dev.bykey.cli.port.Porter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** bykey's form of the packages that are written for Spark, made when it is first needed. */
final class PortedJobs {
  private static final List<String> PACKAGES = List.of("rdd", "programs");

  private final Path scratch;
  private final Map<Path, Path> portedFiles = new HashMap<>();
  private final Map<Build, Path> classes = new HashMap<>();

  PortedJobs(Path scratch) {
    this.scratch = scratch;
  }

  /** The ported form of a source file, or the file itself if it is in another package. */
  Path source(Path original) throws IOException {
    return portedFiles().getOrDefault(original, original);
  }

  /** The class path, led by the ported classes, which hide those of the same name for Spark. */
  String before(String classPath, Build build) throws IOException {
    Path directory = classes.get(build);
    if (directory == null) {
      directory = Files.createDirectories(scratch.resolve("ported-classes" + build.suffix()));
      build.compile(List.copyOf(portedFiles().values()), directory);
      classes.put(build, directory);
    }
    return directory + File.pathSeparator + classPath;
  }

  /** The checkout's porter serves every build, so that only the library differs. */
  private Map<Path, Path> portedFiles() throws IOException {
    if (portedFiles.isEmpty()) {
      List<Porter.Source> sources = new ArrayList<>();
      for (String name : PACKAGES) {
        for (Path file : Checkout.sources(name)) {
          Path own = Checkout.root().resolve("bykey-bench/src/main/ported/" + file.getFileName());
          sources.add(new Porter.Source(file, Files.readString(Files.exists(own) ? own : file)));
        }
      }
      List<Porter.Ported> ported = Porter.port(sources, Build.running().classPathWithoutPeers());
      List<String> problems = ported.stream().flatMap(file -> file.problems().stream()).toList();
      if (!problems.isEmpty()) {
        throw new IOException("the jobs cannot be ported: " + String.join("; ", problems));
      }
      Path directory = Files.createDirectories(scratch.resolve("ported"));
      for (Porter.Ported file : ported) {
        Path copy = directory.resolve(file.path().getFileName());
        portedFiles.put(file.path(), Files.writeString(copy, file.text()));
      }
    }
    return portedFiles;
  }
}

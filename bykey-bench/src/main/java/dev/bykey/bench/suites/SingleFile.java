package dev.bykey.bench.suites;

import dev.bykey.bench.harness.Bench;
import dev.bykey.bench.harness.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Joins the ported jobs into one file, which any build's {@code bykey run} takes. */
final class SingleFile {
  private SingleFile() {}

  /** Writes a program that takes the arguments of {@link dev.bykey.bench.rdd.OneJob}. */
  static Path write(Bench bench) throws IOException {
    List<Path> sources = new ArrayList<>(Checkout.sources("rdd"));
    sources.addAll(Checkout.sources("data"));
    Checkout.sources("harness").stream()
        .filter(source -> source.endsWith("Engine.java"))
        .forEach(sources::add);
    Set<String> imports = new TreeSet<>();
    List<String> types = new ArrayList<>();
    for (Path source : sources) {
      for (String line : Files.readAllLines(bench.ported(source))) {
        if (line.startsWith("import ")) {
          imports.add(line.replaceFirst("dev\\.bykey\\.bench\\.\\w+", "jobs"));
        } else if (!line.startsWith("package ")) {
          types.add(line);
        }
      }
    }
    List<String> lines = new ArrayList<>(List.of("package jobs;"));
    lines.addAll(imports);
    lines.addAll(types);
    return Files.write(bench.scratch().resolve("OneJob.java"), lines);
  }
}

package dev.bykey.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The launcher and the packaged jar, laid out as in the archive, with a cache of their own. */
record Installation(Path root) {
  static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

  record Outcome(int status, String out, String err) {
    static Outcome printed(String out) {
      return new Outcome(0, out, "");
    }
  }

  static Installation in(Path root) throws IOException {
    Files.createDirectories(root.resolve("bin"));
    Files.createDirectories(root.resolve("lib"));
    Files.copy(CHECKOUT.resolve("bykey"), root.resolve("bin/bykey"), COPY_ATTRIBUTES);
    Files.copy(Path.of("target/bykey.jar"), root.resolve("lib/bykey.jar"));
    Files.createSymbolicLink(
        root.resolve("lib/bykey-spark.jar"),
        CHECKOUT.resolve("bykey-spark/target/bykey-spark.jar"));
    Files.createSymbolicLink(root.resolve("link"), Path.of("bin/bykey"));
    return new Installation(root);
  }

  Path cache() {
    return root.resolve("cache/bykey");
  }

  Outcome run(Path directory, Map<String, String> environment, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(root.resolve("link").toString()));
    command.addAll(List.of(arguments));
    Path out = Files.createTempFile(root, "out", "");
    Path err = Files.createTempFile(root, "err", "");
    ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
    builder.environment().keySet().removeIf(name -> name.matches(".*JAVA.*OPT.*|LANG|LC_.*"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("XDG_CACHE_HOME", cache().getParent().toString());
    builder.environment().putAll(environment);
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      assertThat(process.waitFor(2, MINUTES)).as("%s ends", command).isTrue();
    } finally {
      process.destroyForcibly();
    }
    return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
  }
}

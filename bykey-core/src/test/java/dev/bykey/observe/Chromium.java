package dev.bykey.observe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Headless Chromium from the PATH. A test that needs it is skipped where there is none. */
final class Chromium {
  private static final String FLAGS =
      "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
          + " --disable-component-update --disable-sync --disable-dev-shm-usage"
          + " --window-size=1200,900";

  private Chromium() {}

  /** Opens the page, and gives what the browser prints. */
  static String open(Path page, String... options) throws Exception {
    Optional<Path> program =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(directory -> Path.of(directory, "chromium"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(program.isPresent(), "chromium is not on the PATH");
    List<String> command = new ArrayList<>(List.of(program.get().toString()));
    command.addAll(List.of(FLAGS.split(" ")));
    // Its helper processes may outlive it and go on writing, so no test may have to delete this.
    Path profile = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "chromium");
    command.add("--user-data-dir=" + profile);
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox"); // It refuses to start as root otherwise.
    }
    command.addAll(List.of(options));
    command.add(page.toUri().toString());
    Path output = page.resolveSibling("chromium.out");
    Process browser =
        new ProcessBuilder(command)
            .redirectOutput(output.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      assertThat(browser.waitFor(2, TimeUnit.MINUTES)).as("chromium has ended").isTrue();
      assertThat(browser.exitValue()).isZero();
      return Files.readString(output);
    } finally {
      browser.destroyForcibly();
    }
  }
}

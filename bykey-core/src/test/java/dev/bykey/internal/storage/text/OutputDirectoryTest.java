package dev.bykey.internal.storage.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.io.Volume;
import dev.bykey.rdd.ByKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputDirectoryTest {
  @TempDir Path root;

  @Test
  void appearsWholeAtCommitWithTheChosenAttempts() {
    Path target = root.resolve("new/out");
    try (OutputDirectory output = directory(target, false)) {
      output.writePart(0, ".csv", out -> out.write('x'));
      String chosen = output.writePart(0, ".csv", out -> out.write('y'));
      output.writePart(0, ".csv", out -> out.write('z'));
      String empty = output.writePart(1, "", out -> {});
      assertThat(target).doesNotExist();
      output.commit(List.of(chosen, empty));
    }
    assertThat(target.toFile().list())
        .containsExactlyInAnyOrder("part-00000.csv", "part-00001", "_SUCCESS");
    assertThat(target.resolve("part-00000.csv")).hasContent("y");
    assertThat(root.toFile().list()).containsExactly("new");
  }

  @Test
  void replacesOnlyADirectoryOfParts() throws IOException {
    Path target = root.resolve("out");
    for (int part = 0; part < 2; part++) {
      try (OutputDirectory output = directory(target, true)) {
        output.commit(List.of(output.writePart(part, "", out -> {})));
      }
    }
    directory(target, true).close();
    assertThat(target.toFile().list()).containsExactlyInAnyOrder("part-00001", "_SUCCESS");
    Files.createFile(target.resolve("notes.txt"));
    assertThatThrownBy(() -> directory(target, true)).hasMessageContaining("holds notes.txt");
    assertThatThrownBy(() -> file(target, true)).hasMessageContaining("not a regular file");
    assertThat(root.toFile().list()).containsExactly("out");
  }

  @Test
  void aFileIsReplacedAtTheCommitThroughItsLinkAndKeepsItsPermissions() throws IOException {
    Path real = Files.writeString(root.resolve("real"), "old");
    var permissions = PosixFilePermissions.fromString("rw-r-----");
    Files.setPosixFilePermissions(real, permissions);
    Path link = Files.createSymbolicLink(root.resolve("link"), real);
    assertThatThrownBy(() -> file(link, false)).hasMessageContaining("already exists");
    file(link, true).close();
    try (OutputFile output = file(link, true)) {
      output.stream().write('n');
      assertThat(real).hasContent("old");
      output.commit();
    }
    assertThat(real).hasContent("n");
    assertThat(Files.getPosixFilePermissions(real)).isEqualTo(permissions);
    assertThat(root.toFile().list()).containsExactlyInAnyOrder("real", "link");
  }

  private static OutputDirectory directory(Path path, boolean replace) {
    return OutputDirectory.create(Volume.local(), path.toString(), replace);
  }

  private static OutputFile file(Path path, boolean replace) {
    return OutputFile.create(Volume.local(), path.toString(), replace);
  }

  @Test
  void neverOverwrites() throws IOException {
    Path target = root.resolve("out");
    OutputDirectory output = directory(target, false);
    Files.createDirectory(target);
    assertThatThrownBy(() -> output.commit(List.of())).hasMessageContaining("already exists");
    assertThatThrownBy(() -> directory(target, false)).hasMessageContaining("already exists");
    assertThat(root.toFile().list()).containsExactly("out");
    assertThat(target).isEmptyDirectory();
  }

  @Test
  void loneSurrogateFailsAndAbortLeavesNothing() {
    try (ByKey ctx = ByKey.create()) {
      assertThatThrownBy(
              () -> ctx.parallelize(List.of("a\uD800")).saveAsTextFile(root + "/new/out"))
          .hasMessageContaining("lone surrogate");
    }
    assertThat(root).isEmptyDirectory();
  }

  @Test
  void exitBeforeCommitLeavesNothing() throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Unfinished.class.getName(),
                root.resolve("out").toString())
            .start();
    assertThat(child.waitFor()).isEqualTo(130);
    assertThat(root).isEmptyDirectory();
  }

  static final class Unfinished {
    private Unfinished() {}

    public static void main(String[] args) {
      directory(Path.of(args[0]), false).writePart(0, "", out -> out.write(1));
      file(Path.of(args[0] + ".csv"), false);
      System.exit(130);
    }
  }
}

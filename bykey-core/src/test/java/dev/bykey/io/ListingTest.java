package dev.bykey.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ListingTest {
  @TempDir Path root;

  @Test
  void twoStarsGoDownThroughDirectories() throws IOException {
    make(
        "z.csv",
        "a/1.csv",
        "a/b/2.csv",
        "a/b/3.txt",
        "a/_SUCCESS",
        "_tmp/4.csv",
        ".git/5.csv",
        "_k=1/6.csv",
        "_k=2");
    List<String> all = List.of("_k=1/6.csv", "a/1.csv", "a/b/2.csv", "a/b/3.txt", "z.csv");
    for (String glob : List.of("**", "**/", "**/*", "**/**", "***", "{**,a/**}")) {
      assertThat(list(glob)).as(glob).isEqualTo(all);
    }
    assertThat(list("**/*.csv")).containsExactly("_k=1/6.csv", "a/1.csv", "a/b/2.csv", "z.csv");
    assertThat(list("**.csv")).isEqualTo(list("**/*.csv"));
    assertThat(list("**/b")).containsExactly("a/b/2.csv", "a/b/3.txt");
    assertThat(list("a/**/1.csv")).containsExactly("a/1.csv");
    assertThatThrownBy(() -> list("**/*.gz")).hasMessageContaining("No file matches");
    assertThatThrownBy(() -> list("z.csv/**")).hasMessageContaining("No file matches");
  }

  @Test
  void linksAreFollowedButNoDirectoryIsReadTwice() throws IOException {
    make("in/day=1/a", "outside/b", "beside");
    Files.createSymbolicLink(root.resolve("in/current"), Path.of("day=1"));
    Files.createSymbolicLink(root.resolve("in/more"), Path.of("../outside"));
    Files.createSymbolicLink(root.resolve("in/day=1/top"), root);
    Files.createSymbolicLink(root.resolve("in/day=1/here"), Path.of("."));
    Files.createSymbolicLink(root.resolve("outside/back"), Path.of("../in"));
    for (String glob : List.of("in/**", "in/**/?", "in/**/*")) {
      assertThat(list(glob)).as(glob).containsExactly("in/day=1/a", "in/more/b");
    }
  }

  @Test
  void tablesAreReadThroughKeyValueDirectories() throws IOException {
    make("t/y=2/_m=1/a", "t/y=1/_m=1/b", "t/_SUCCESS", "t/_temporary/c");
    assertThat(Volume.local().listTable(root + "/t"))
        .containsExactly(root + "/t/y=1/_m=1/b", root + "/t/y=2/_m=1/a");
    assertThatThrownBy(() -> list("t")).hasMessageContaining("t/**");
    make("t/y=1/old/d");
    assertThatThrownBy(() -> Volume.local().listTable(root + "/t")).hasMessageContaining("y=1/old");
  }

  @Test
  void aSchemeNeedsSparkAndIsNotRepeatedWithItsPassword() {
    for (String paths :
        List.of("s3a://key:secret@bucket/a", "hdfs:/secret", root + ",hdfs:/secret")) {
      assertThatThrownBy(() -> Volume.local().list(paths))
          .hasMessageContaining("runs on Spark")
          .hasMessageNotContaining("secret");
    }
  }

  private void make(String... names) throws IOException {
    for (String name : names) {
      Files.createDirectories(root.resolve(name).getParent());
      Files.createFile(root.resolve(name));
    }
  }

  private List<String> list(String glob) {
    return InputFiles.list(root + "/" + glob).stream()
        .map(file -> root.relativize(file).toString())
        .toList();
  }
}

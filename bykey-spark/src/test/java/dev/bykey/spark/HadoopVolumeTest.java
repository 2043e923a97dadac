package dev.bykey.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.internal.ApiAccess;
import dev.bykey.internal.storage.text.OutputDirectory;
import dev.bykey.internal.storage.text.OutputFile;
import dev.bykey.io.InputFile;
import dev.bykey.io.SeekableInput;
import dev.bykey.io.Volume;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.spark.TaskContext;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HadoopVolumeTest extends OnLocalSpark {
  private static final String MOUNT = "viewfs://volume/data/";
  @TempDir static Path directory;
  private static Volume volume;

  @BeforeAll
  static void mount() {
    spark.hadoopConfiguration().set("fs.viewfs.mounttable.volume.link./data", "file:" + directory);
    volume = ApiAccess.get().volume(ctx, MOUNT);
  }

  @Test
  void twoStarsFindWhatTheyFindLocally() throws IOException {
    for (String name : List.of("z.csv", "a/1.csv", "a/b/2.txt", "_k=1/3.csv", "_tmp/4.csv")) {
      Path file = directory.resolve("deep/" + name);
      Files.createDirectories(file.getParent());
      Files.writeString(file, name);
    }
    Files.createSymbolicLink(directory.resolve("deep/a/loop"), Path.of(".."));
    assertThat(ctx.textFile(MOUNT + "deep/**").collect())
        .containsExactly("_k=1/3.csv", "a/1.csv", "a/b/2.txt", "z.csv");
    assertThat(ctx.wholeTextFiles(MOUNT + "deep/**/*.{csv,gz}").values().collect())
        .containsExactly("_k=1/3.csv", "a/1.csv", "z.csv");
    assertThatThrownBy(() -> ctx.textFile(MOUNT + "deep/**/*.gz").count())
        .hasMessageContaining("No file matches");
    assertThat(volume.list(MOUNT + "deep/z.csv," + MOUNT + "deep/a/b"))
        .containsExactly(MOUNT + "deep/z.csv", MOUNT + "deep/a/b/2.txt");
  }

  @Test
  void tasksReadFromAnyPositionAndNoticeAChange() throws IOException {
    Files.writeString(directory.resolve("in"), "0123456789");
    InputFile file = InputFile.ofBinary(volume, MOUNT + "in");
    var read =
        ctx.parallelize(List.of(file), 1)
            .map(
                copy -> {
                  try (SeekableInput bytes = copy.openRandomAccess();
                      InputStream rest = copy.open(7)) {
                    bytes.seek(20);
                    int past = bytes.read();
                    bytes.seek(2);
                    return List.of(past, bytes.read(), rest.readAllBytes().length);
                  }
                });
    assertThat(read.first()).containsExactly(-1, (int) '2', 3);
    Files.writeString(directory.resolve("in"), "01234");
    assertThatThrownBy(read::first).hasMessageContaining("shortened");
  }

  @Test
  void aDirectoryHoldsTheAttemptsThatSucceededAndIsReplacedOnlyIfAsked() {
    String path = MOUNT + "new/parts";
    for (int parts : new int[] {3, 2}) {
      try (OutputDirectory output = OutputDirectory.create(volume, path, parts == 2)) {
        output.commit(
            ctx.range(0, parts, 1, parts)
                .map(
                    i -> {
                      int attempt = TaskContext.get().attemptNumber();
                      String name =
                          output.writePart(i.intValue(), "", out -> out.write('0' + attempt));
                      if (attempt == 0) {
                        throw new IOException("lost");
                      }
                      return name;
                    })
                .collect());
      }
    }
    assertThatThrownBy(() -> OutputDirectory.create(volume, path, false))
        .hasMessageContaining("already exists");
    OutputDirectory.create(volume, path, true).close();
    assertThat(ctx.textFile(path).collect()).containsExactly("1", "1");
    assertThat(directory.resolve("new").toFile().list()).containsExactly("parts");
  }

  @Test
  void aFileIsReplacedAtTheCommitAndKeepsItsPermissions() throws IOException {
    Path real = Files.createDirectory(directory.resolve("one")).resolve("file");
    for (char content : new char[] {'a', 'b'}) {
      try (OutputFile output = OutputFile.create(volume, MOUNT + "one/file", true)) {
        output.stream().write(content);
        output.commit();
      }
      if (content == 'a') {
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
      }
    }
    OutputFile.create(volume, MOUNT + "one/file", true).close();
    assertThat(ctx.textFile(MOUNT + "one").collect()).containsExactly("b");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-r-----");
    assertThat(volume.children(MOUNT + "one", "*")).hasSize(1);
  }

  @Test
  void aPasswordInAPathIsRefusedUnseen() {
    assertThatThrownBy(() -> ApiAccess.get().volume(ctx, "none://key:hid/den@bucket/a"))
        .hasMessageContaining("configuration")
        .hasMessageNotContaining("hid");
    assertThatThrownBy(() -> volume.list("none://name:8020/a@b"))
        .hasMessageContaining("No FileSystem for scheme");
  }
}

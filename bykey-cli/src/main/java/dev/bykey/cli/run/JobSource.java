package dev.bykey.cli.run;

import dev.bykey.cli.options.UsageException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A job's file as it was when read, so that what is compiled is what the cache is keyed by. */
record JobSource(Path path, String text) {
  private static final int MAX_MEGABYTES = 16;

  static JobSource read(String file) {
    if (!file.endsWith(".java")) {
      throw new UsageException(
          file + " is not a .java file; the job comes first, then its arguments");
    }
    try {
      Path path = Path.of(file);
      if (Files.size(path) > MAX_MEGABYTES << 20) {
        throw new UsageException(file + " is larger than a job may be (" + MAX_MEGABYTES + " MB)");
      }
      String text = Files.readString(path);
      return new JobSource(path, text.startsWith("\uFEFF") ? text.substring(1) : text);
    } catch (NoSuchFileException e) {
      throw new UsageException(file + ": no such file", e);
    } catch (CharacterCodingException e) {
      throw new UsageException(file + " is not UTF-8 text; save it as UTF-8", e);
    } catch (IOException | InvalidPathException e) {
      throw new UsageException("cannot read " + file + ": " + e, e);
    }
  }

  Path directory() throws IOException {
    return path.toAbsolutePath().resolveSibling(".").toRealPath();
  }

  String fileName() {
    return path.getFileName().toString();
  }
}

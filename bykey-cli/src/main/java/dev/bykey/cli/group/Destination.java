package dev.bykey.cli.group;

import dev.bykey.ByKeyException;
import dev.bykey.cli.options.UsageException;
import dev.bykey.formats.internal.write.Compression;
import dev.bykey.formats.internal.write.FileType;
import dev.bykey.internal.storage.text.OutputFile;
import dev.bykey.io.Volume;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the output goes. A regular file appears only when it is whole. */
final class Destination implements AutoCloseable {
  private static final int BUFFER_BYTES = 1 << 16;

  final String name;
  final StreamKind kind;

  /** What the writer must apply to the bytes that it gives to {@link #stream}. */
  final Compression compression;

  final OutputStream stream;
  private final @Nullable OutputFile file;

  private Destination(String name, StreamKind kind, OutputStream out, @Nullable OutputFile file) {
    this.name = name;
    this.kind = kind;
    this.compression = file == null ? Compression.NONE : FileType.of(name).compression();
    this.stream = new BufferedOutputStream(out, BUFFER_BYTES);
    this.file = file;
  }

  static Destination standardOutput(OutputStream out, StreamKind kind) {
    return new Destination("standard output", kind, out, null);
  }

  static Destination file(String name, List<String> inputs) {
    Path path = Path.of(name).toAbsolutePath();
    try {
      if (Files.isRegularFile(path)) {
        requireNoInput(name, inputs);
      } else if (Files.exists(path)) {
        return new Destination(name, StreamKind.of(path), new FileOutputStream(name), null);
      } else if (!Files.isDirectory(path.resolveSibling(""))) {
        throw new IOException("its directory does not exist");
      }
      OutputFile file = OutputFile.create(Volume.local(), path.toString(), true);
      return new Destination(name, StreamKind.FILE, file.stream(), file);
    } catch (IOException e) {
      throw new UsageException("cannot write " + name + ": " + e.getMessage(), e);
    } catch (ByKeyException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw new UsageException("cannot write " + name + ": " + cause.getMessage(), e);
    }
  }

  /** Whether nobody sees what is written until {@link #commit}. */
  boolean isStaged() {
    return file != null;
  }

  void commit() throws IOException {
    stream.close();
    if (file != null) {
      file.commit();
    }
  }

  @Override
  public void close() {
    if (file != null) {
      file.close();
    }
  }

  private static void requireNoInput(String name, List<String> inputs) throws IOException {
    for (String input : inputs) {
      if (Files.isSameFile(Path.of(name), Path.of(input))) {
        throw new UsageException(
            name + " is one of the input files, so it cannot be the output too");
      }
    }
  }
}

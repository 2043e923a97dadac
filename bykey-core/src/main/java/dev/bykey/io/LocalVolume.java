package dev.bykey.io;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.bykey.ByKeyException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** This machine's files. */
enum LocalVolume implements Volume {
  INSTANCE;

  private static final String FILE_SCHEME = "file:";

  @Override
  public String normalize(String name) {
    if (name.isEmpty()) {
      throw new ByKeyException("A path is empty");
    }
    if (!name.startsWith(FILE_SCHEME)) {
      String scheme = foreignScheme(name);
      if (scheme != null) {
        // The rest may hold a password.
        throw new ByKeyException(
            "Only local paths and file: URIs are supported here, not "
                + scheme
                + " paths, which need a context that runs on Spark");
      }
      return name;
    }
    String written = name.substring(FILE_SCHEME.length());
    if (written.startsWith("//localhost/")) {
      written = written.substring("//localhost".length());
    }
    // Spark takes a URI's path as written, while Path.toUri escapes it.
    if (written.indexOf('%') < 0 || Files.exists(Path.of(written))) {
      return written;
    }
    try {
      return Path.of(URI.create(FILE_SCHEME + written)).toString();
    } catch (IllegalArgumentException notEscaped) {
      return written;
    }
  }

  @Override
  public String absolute(String path) {
    return Path.of(path).toAbsolutePath().toString();
  }

  @Override
  public String real(String path) throws IOException {
    return Path.of(path).toRealPath().toString();
  }

  @Override
  public String resolve(String directory, String name) {
    return Path.of(directory).resolve(name).toString();
  }

  @Override
  public @Nullable String parent(String path) {
    Path parent = Path.of(path).getParent();
    return parent == null ? null : parent.toString();
  }

  @Override
  public boolean exists(String path) {
    try {
      return Files.exists(Path.of(path), NOFOLLOW_LINKS);
    } catch (InvalidPathException e) {
      return false; // Windows allows no glob characters in a path.
    }
  }

  @Override
  public Status status(String path) throws IOException {
    BasicFileAttributes seen = Files.readAttributes(Path.of(path), BasicFileAttributes.class);
    return new Status(
        seen.isRegularFile(),
        seen.isDirectory(),
        seen.size(),
        seen.lastModifiedTime().to(TimeUnit.NANOSECONDS),
        Objects.hashCode(seen.fileKey()));
  }

  @Override
  public List<Child> children(String directory, String glob) throws IOException {
    List<Child> children = new ArrayList<>();
    try (DirectoryStream<Path> entries =
        Files.newDirectoryStream(Path.of(directory), glob.replace("[^", "[!"))) {
      for (Path entry : entries) {
        children.add(
            new Child(entry.toString(), entry.getFileName().toString(), Files.isDirectory(entry)));
      }
    }
    return children;
  }

  @Override
  public SeekableInput open(String path) throws IOException {
    RandomAccessFile file = new RandomAccessFile(path, "r");
    return new SeekableInput() {
      @Override
      public void seek(long offset) throws IOException {
        file.seek(offset);
      }

      @Override
      public long length() throws IOException {
        return file.length();
      }

      @Override
      public int read(byte[] into, int at, int length) throws IOException {
        return file.read(into, at, length);
      }

      @Override
      public void close() throws IOException {
        file.close();
      }
    };
  }

  @Override
  public OutputStream create(String path) throws IOException {
    return new FileOutputStream(path);
  }

  @Override
  public void createDirectories(String path) throws IOException {
    if (!Files.isDirectory(Path.of(path))) { // The JDK refuses a link to a directory.
      Files.createDirectories(Path.of(path));
    }
  }

  @Override
  public void inheritPermissions(String old, String fresh) throws IOException {
    if (!Files.isWritable(Path.of(old))) {
      throw new IOException("it is read-only");
    }
    var view = Files.getFileAttributeView(Path.of(old), PosixFileAttributeView.class);
    if (view != null) {
      Files.setPosixFilePermissions(Path.of(fresh), view.readAttributes().permissions());
    }
  }

  @Override
  public void rename(String from, String to, boolean replace) throws IOException {
    if (replace) {
      Files.move(Path.of(from), Path.of(to), ATOMIC_MOVE);
    } else {
      Files.move(Path.of(from), Path.of(to));
    }
  }

  @Override
  public void delete(String path) throws IOException {
    if (Files.isDirectory(Path.of(path), NOFOLLOW_LINKS)) {
      for (Child child : children(path, "*")) {
        delete(child.path());
      }
    }
    Files.deleteIfExists(Path.of(path));
  }

  /** Such as {@code hdfs:}, unless that is a directory here. One letter is a drive. */
  @Nullable String foreignScheme(String name) {
    int colon = name.indexOf(":/");
    if (colon < 2 || colon > name.indexOf('/') || name.startsWith(FILE_SCHEME)) {
      return null;
    }
    String scheme = name.substring(0, colon + 1);
    return name.startsWith("://", colon) || !exists(scheme) ? scheme : null;
  }
}

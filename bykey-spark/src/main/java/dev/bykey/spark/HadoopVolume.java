package dev.bykey.spark;

import dev.bykey.ByKeyException;
import dev.bykey.io.SeekableInput;
import dev.bykey.io.Volume;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** Spark's file systems. Its paths are fully qualified. */
final class HadoopVolume implements Volume {
  private static final long serialVersionUID = 1;

  /** A user and a password, which may hold slashes, as opposed to a host and a port. */
  private static final Pattern PASSWORD = Pattern.compile("://[^/@:\\[]*:(?!\\d*(/|,|$))[^@]*@");

  private final @Nullable Broadcast<SerializableConfiguration> shared;
  private final transient @Nullable Configuration hadoop;

  /** For the driver alone. */
  HadoopVolume(Configuration hadoop) {
    this.shared = null;
    this.hadoop = hadoop;
  }

  HadoopVolume(Broadcast<SerializableConfiguration> shared) {
    this.shared = shared;
    this.hadoop = null;
  }

  /** Paths appear in messages, Hadoop's own included. */
  static void requireNoPassword(String paths) {
    if (PASSWORD.matcher(paths).find()) {
      throw new ByKeyException(
          "A path holds a password or secret key; put that in Hadoop's configuration instead");
    }
  }

  @Override
  public String normalize(String written) {
    requireNoPassword(written);
    try {
      return files(written).makeQualified(new Path(written)).toString();
    } catch (IOException | RuntimeException e) { // A missing connector is the latter.
      throw new ByKeyException(
          "Cannot open the file system of " + written + ": " + e.getMessage(), e);
    }
  }

  @Override
  public String absolute(String path) {
    return path;
  }

  /** Hadoop follows links only on local disks, which a viewfs may mount. */
  @Override
  public String real(String path) throws IOException {
    if (!path.startsWith("file:") && !path.startsWith("viewfs:")) {
      return path;
    }
    Path mounted = files(path).resolvePath(new Path(path));
    return "file".equals(mounted.toUri().getScheme())
        ? "file:" + Volume.local().real(mounted.toUri().getPath())
        : path;
  }

  @Override
  public String resolve(String directory, String name) {
    // Path's own way takes a name with a colon for a URI.
    return new Path(directory.endsWith("/") ? directory + name : directory + "/" + name).toString();
  }

  @Override
  public @Nullable String parent(String path) {
    Path parent = new Path(path).getParent();
    return parent == null ? null : parent.toString();
  }

  @Override
  public boolean exists(String path) throws IOException {
    try {
      return files(path).exists(new Path(path));
    } catch (IllegalArgumentException e) {
      return false; // HDFS allows no colon in a name, though a glob may have one.
    }
  }

  @Override
  public Status status(String path) throws IOException {
    FileStatus seen = files(path).getFileStatus(new Path(path));
    return new Status(
        seen.isFile(), seen.isDirectory(), seen.getLen(), seen.getModificationTime(), 0);
  }

  @Override
  public List<Child> children(String directory, String glob) throws IOException {
    GlobFilter filter = new GlobFilter(glob);
    List<Child> children = new ArrayList<>();
    for (FileStatus child : files(directory).listStatus(new Path(directory))) {
      if (filter.accept(child.getPath())) {
        String name = child.getPath().getName();
        children.add(new Child(resolve(directory, name), name, child.isDirectory()));
      }
    }
    return children;
  }

  @Override
  public SeekableInput open(String path) throws IOException {
    long length = status(path).size();
    FSDataInputStream in = files(path).open(new Path(path));
    return new SeekableInput() {
      private long position;

      @Override
      public void seek(long offset) {
        position = offset;
      }

      @Override
      public long length() {
        return length;
      }

      @Override
      public int read(byte[] into, int at, int most) throws IOException {
        if (most == 0) {
          return 0;
        } else if (position >= length) {
          return -1; // Hadoop refuses to seek past the end.
        } else if (in.getPos() != position) {
          in.seek(position);
        }
        int count = in.read(into, at, most);
        position += Math.max(count, 0);
        return count;
      }

      @Override
      public void close() throws IOException {
        in.close();
      }
    };
  }

  @Override
  public OutputStream create(String path) throws IOException {
    // Hadoop would make it, and so bring back the directory of an output that was given up.
    String directory = Objects.requireNonNull(parent(path));
    if (!exists(directory)) {
      throw new FileNotFoundException(directory);
    }
    return files(path).create(new Path(path), false);
  }

  @Override
  public void createDirectories(String path) throws IOException {
    if (!exists(path) && !files(path).mkdirs(new Path(path))) {
      throw new IOException("cannot make the directory " + path);
    }
  }

  @Override
  public void inheritPermissions(String old, String fresh) throws IOException {
    FsPermission permission = files(old).getFileStatus(new Path(old)).getPermission();
    if (!permission.getUserAction().implies(FsAction.WRITE)) {
      throw new IOException("it is read-only");
    }
    files(fresh).setPermission(new Path(fresh), permission);
  }

  @Override
  public void rename(String from, String to, boolean replace) throws IOException {
    boolean taken = exists(to);
    if (taken && !replace) {
      throw new FileAlreadyExistsException(to);
    } else if (to.startsWith("hdfs:")) {
      FileUtil.rename(
          files(from), new Path(from), new Path(to), replace ? Rename.OVERWRITE : Rename.NONE);
    } else if (taken) {
      // Elsewhere Hadoop overwrites by deleting first, which loses the old file if the rest fails.
      String old = from + "-replaced";
      rename(to, old, false);
      try {
        rename(from, to, false);
      } catch (IOException e) {
        rename(old, to, false);
        throw e;
      }
      delete(old);
    } else if (!files(from).rename(new Path(from), new Path(to))) {
      throw new IOException("cannot rename " + from + " to " + to);
    }
  }

  @Override
  public void delete(String path) throws IOException {
    if (exists(path) && !files(path).delete(new Path(path), true)) {
      throw new IOException("cannot delete " + path);
    }
  }

  private FileSystem files(String path) throws IOException {
    return new Path(path)
        .getFileSystem(hadoop != null ? hadoop : Objects.requireNonNull(shared).value().value());
  }

  /** Having this makes bykey's codec leave Spark's broadcast to Java's serialization. */
  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
  }
}

package dev.bykey.io;

import dev.bykey.ByKeyException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where files lie: on this machine, or on Spark's file systems. It is for bykey's own modules, and
 * may change in any release. A task may use a copy.
 *
 * <pre>{@code
 * Volume volume = ApiAccess.get().volume(ctx, paths); // or Backend.volume(paths)
 * for (String path : volume.list(paths)) {
 *   InputFile file = InputFile.ofBinary(volume, path); // size(), open(0), openRandomAccess()
 * }
 * }</pre>
 *
 * <p>Write through {@code OutputFile} and {@code OutputDirectory}. Only {@link #list}, {@link
 * #listTable} and {@link #normalize} take a path as the user wrote it; the rest take their results.
 */
public interface Volume extends Serializable {
  /** This machine's files. It refuses a scheme other than {@code file:}. */
  static Volume local() {
    return LocalVolume.INSTANCE;
  }

  /**
   * What is at a path, after links are followed. A pipe is neither kind.
   *
   * @param modified in any unit
   * @param inode a hash of the file's identity, or 0
   */
  record Status(boolean isFile, boolean isDirectory, long size, long modified, int inode) {}

  /** A member of a directory. */
  record Child(String path, String name, boolean isDirectory) {}

  /**
   * The files that {@code paths} names; see {@link InputFiles#list}.
   *
   * @throws ByKeyException if a path is missing or a glob matches nothing
   */
  default List<String> list(String paths) {
    return new Listing(this, false).files(paths);
  }

  /** As {@link #list}, but fails for a directory that has no files. */
  default List<String> listParts(String paths) {
    Listing listing = new Listing(this, false);
    List<String> files = listing.files(paths);
    if (!listing.empty.isEmpty()) {
      throw new ByKeyException("Cannot read " + listing.empty.get(0) + ": it has no part files");
    }
    return files;
  }

  /** As {@link #list}, but goes on through directories named {@code key=value}. */
  default List<String> listTable(String paths) {
    return new Listing(this, true).files(paths);
  }

  /**
   * A path or glob as the other methods take it.
   *
   * @throws ByKeyException if it is empty, or cannot be on this volume
   */
  String normalize(String written);

  /** The path that means the same in any process. */
  String absolute(String path) throws IOException;

  /** The absolute path of what exists, without symbolic links. */
  String real(String path) throws IOException;

  /** The path of a directory's member. */
  String resolve(String directory, String name);

  /** The directory of an absolute path, or null for a root. */
  @Nullable String parent(String path);

  /** Whether anything has this name, if only a broken link. */
  boolean exists(String path) throws IOException;

  /** Fails if nothing is there. */
  Status status(String path) throws IOException;

  /** The members whose names match a glob, in any order. */
  List<Child> children(String directory, String glob) throws IOException;

  /** Opens a regular file. */
  SeekableInput open(String path) throws IOException;

  /** Starts a new file in a directory that exists. The stream may have no buffer. */
  OutputStream create(String path) throws IOException;

  /** Makes a directory and its missing parents. */
  void createDirectories(String path) throws IOException;

  /** Gives {@code fresh} the permissions of {@code old}, or fails if that is read-only. */
  void inheritPermissions(String old, String fresh) throws IOException;

  /**
   * Renames a file or a directory, in one step where the file system can.
   *
   * @param replace whether a file at {@code to} gives way
   * @throws java.nio.file.FileAlreadyExistsException if something is in the way
   */
  void rename(String from, String to, boolean replace) throws IOException;

  /** Deletes a file, or a directory with all that it holds, if it is there. */
  void delete(String path) throws IOException;
}

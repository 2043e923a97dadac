package dev.bykey.io;

import dev.bykey.ByKeyException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Finds and opens input files by the rules of {@code textFile}. */
public final class InputFiles {

  private InputFiles() {}

  /**
   * The files that {@code paths} names: a path, a {@code file:} URI, a directory, a glob ({@code
   * *}, {@code ?}, {@code [a-c]}, <code>{a,b}</code>), or a comma list of these. In a glob, {@code
   * **} goes down through directories.
   *
   * <p>A list keeps its order and its repeats. The files of a directory or a glob come sorted,
   * without those whose names start with {@code .} or {@code _}. A name that exists as written is
   * taken as written, whatever characters it holds.
   *
   * @throws ByKeyException if a path is missing, a glob matches nothing, or a directory holds
   *     another directory
   */
  public static List<Path> list(String paths) {
    List<Path> files = new ArrayList<>();
    for (String file : Volume.local().list(paths)) {
      files.add(Path.of(file));
    }
    return files;
  }

  /**
   * The file that a plain path or a {@code file:} URI names.
   *
   * @throws ByKeyException if it is empty or a URI of another kind
   */
  public static Path path(String name) {
    return Path.of(Volume.local().normalize(name));
  }

  /** Whether a path, or one in a comma list, has a scheme other than {@code file:}. */
  public static boolean hasScheme(String paths) {
    for (String path : Globs.splitAtCommas(paths)) {
      if (LocalVolume.INSTANCE.foreignScheme(path) != null) {
        return true;
      }
    }
    return false;
  }

  /** Whether the name says gzip, by ending in {@code .gz}. */
  public static boolean isCompressed(Path file) {
    return file.toString().endsWith(".gz");
  }

  /** The name without an ending such as {@code .gz} or {@code .zst}, whatever its case. */
  public static String withoutCompressionSuffix(String name) {
    int dot = name.lastIndexOf('.');
    return switch (dot < 0 ? "" : name.substring(dot).toLowerCase(Locale.ROOT)) {
      case ".gz", ".zst", ".zstd", ".bz2", ".xz", ".lz4" -> name.substring(0, dot);
      default -> name;
    };
  }

  /** As {@link InputFile#isSplittable}, going by the name and not the content. */
  public static boolean isSplittable(Path file, Charset charset) {
    String name = file.toString();
    return withoutCompressionSuffix(name).equals(name) && hasPlainLineEnds(charset);
  }

  /** Whether the bytes 10 and 13 always mean LF and CR, so lines can be found without decoding. */
  public static boolean hasPlainLineEnds(Charset charset) {
    return charset.equals(StandardCharsets.UTF_8)
        || (charset.canEncode()
            && charset.newEncoder().maxBytesPerChar() == 1
            && Arrays.equals("\n\r".getBytes(charset), new byte[] {'\n', '\r'}));
  }

  /** Opens a file as it is now; see {@link InputFile#open}. */
  public static InputStream open(Path file, long offset) throws IOException {
    return InputFile.of(file, null).open(offset);
  }

  /** The text in a stream, decompressed or refused as a file of that name and content would be. */
  public static InputStream open(InputStream stored, String name) throws IOException {
    return Decompression.content(stored, name);
  }
}

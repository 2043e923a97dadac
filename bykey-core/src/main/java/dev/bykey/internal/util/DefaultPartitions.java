package dev.bykey.internal.util;

import java.util.ArrayList;
import java.util.List;

/**
 * The one rule for partition counts that the user did not choose. It goes by sizes alone, never by
 * the number of cores, so that every machine gives the same answer.
 */
public final class DefaultPartitions {
  /** The count for a small input. */
  public static final int SMALL = 4;

  /** The count for a middling input: enough for many cores, and few enough to combine well. */
  public static final int MIDDLING = 32;

  /** Past a middling size, a partition has up to this many rows. */
  public static final long ROWS_EACH = 1 << 19;

  private static final int MOST = 4096;
  private static final int ROW_BYTES = 64;
  private static final int COMPRESSION_RATIO = 4;

  /** Opening one more file costs about as much as reading this much. */
  private static final int OPENING_BYTES = 4 << 10;

  /** A pipe's size is unknown, so it counts as middling. */
  private static final int PIPE_BYTES = 1 << 20;

  /**
   * A file's size on disk, or -1 for a pipe, about how much text it holds, and how it can be read.
   */
  public record FileSize(long bytes, long weight, boolean splittable) {
    public FileSize(long bytes, boolean compressed, boolean splittable) {
      this(bytes, DefaultPartitions.weight(bytes, compressed), splittable);
    }

    /** So much of the weight as bytes on disk, rounded up. */
    private long bytesOf(long part) {
      return weight == bytes ? part : (long) Math.ceil((double) part / weight * bytes);
    }
  }

  /** A range of the bytes of the file at some index. */
  public record Piece(int file, long start, long end, boolean last) {}

  private DefaultPartitions() {}

  /** The count for so many rows. */
  public static int count(long rows) {
    if (rows < SMALL) {
      return (int) Math.max(1, rows);
    }
    // A shuffle has a block for each pair of partitions, so small counts grow as a square root.
    for (int count = SMALL; count < MIDDLING; count *= 2) {
      if (rows <= 4L * count * count) {
        return count;
      }
    }
    return (int) Math.min(MOST, MIDDLING * divideUp(rows, MIDDLING * ROWS_EACH));
  }

  /** The rows that files count as. */
  public static long rows(List<FileSize> files) {
    return divideUp(weight(files), ROW_BYTES);
  }

  /**
   * Each partition's pieces. The files are laid end to end and cut into equal shares. One that
   * cannot be split goes to the share that holds its middle, and empty shares are left out.
   */
  public static List<List<Piece>> pack(List<FileSize> files) {
    long total = Math.max(1, weight(files));
    long rows = divideUp(total, ROW_BYTES);
    int shares = Math.toIntExact(Math.max(count(rows), divideUp(rows, ROWS_EACH)));
    List<List<Piece>> partitions = new ArrayList<>();
    long shareEnd = 0;
    int share = 0;
    long offset = 0;
    for (int i = 0; i < files.size(); i++) {
      FileSize file = files.get(i);
      long size = Math.max(0, file.bytes);
      long start = 0;
      long at = offset + (file.splittable ? 0 : file.weight() / 2);
      do {
        if (at >= shareEnd && share < shares) {
          partitions.add(new ArrayList<>());
          while (at >= shareEnd && share < shares) {
            shareEnd = Slices.start(++share, total, shares);
          }
        }
        long end =
            file.splittable && shareEnd - offset < file.weight()
                ? Math.min(size, file.bytesOf(shareEnd - offset))
                : size;
        partitions.get(partitions.size() - 1).add(new Piece(i, start, end, end == size));
        start = end;
        at = shareEnd;
      } while (start < size);
      offset += file.weight() + OPENING_BYTES;
    }
    return partitions;
  }

  /** Each partition's files, where none may be split. A count other than 0 overrides the rule. */
  public static <F> List<List<F>> packWhole(List<F> files, List<FileSize> sizes, int count) {
    List<List<F>> partitions = new ArrayList<>();
    List<List<Piece>> packed = count == 0 ? pack(sizes) : List.of();
    int slices = count == 0 ? packed.size() : Math.min(count, files.size());
    for (int i = 0, from = 0; i < slices; i++) {
      int to =
          count == 0
              ? from + packed.get(i).size()
              : (int) Slices.start(i + 1, files.size(), slices);
      partitions.add(new ArrayList<>(files.subList(from, to)));
      from = to;
    }
    return partitions;
  }

  /** About how much text a file holds. Its size is -1 for a pipe. */
  public static long weight(long bytes, boolean compressed) {
    return bytes < 0 ? PIPE_BYTES : compressed ? COMPRESSION_RATIO * bytes : bytes;
  }

  private static long weight(List<FileSize> files) {
    long total = (long) OPENING_BYTES * Math.max(0, files.size() - 1);
    for (FileSize file : files) {
      total += file.weight();
    }
    return total;
  }

  private static long divideUp(long dividend, long divisor) {
    return -Math.floorDiv(-dividend, divisor);
  }
}

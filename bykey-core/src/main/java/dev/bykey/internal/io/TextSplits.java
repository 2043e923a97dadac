package dev.bykey.internal.io;

import dev.bykey.ByKeyException;
import dev.bykey.io.InputFiles;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Cuts text files into splits where Spark does. */
public final class TextSplits {
  private static final long MAX_SPLIT_BYTES = 32L << 20;
  private static final double LAST_SPLIT_SLACK = 1.1;

  private TextSplits() {}

  /** The files that {@code paths} names, as absolute paths; see {@link InputFiles#list}. */
  public static List<Path> files(String paths) {
    List<Path> files = new ArrayList<>();
    for (Path file : InputFiles.list(paths)) {
      files.add(file.toAbsolutePath());
    }
    return files;
  }

  /** Splits of the total size over {@code minPartitions}, at most 32 MiB. Empty files get none. */
  public static List<TextSplit> plan(String paths, int minPartitions, Charset charset) {
    List<Path> files = files(paths);
    long[] sizes = new long[files.size()];
    long total = 0;
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = size(files.get(i));
      total += sizes[i];
    }
    long splitBytes = Math.max(1, Math.min(MAX_SPLIT_BYTES, total / Math.max(1, minPartitions)));
    List<TextSplit> splits = new ArrayList<>();
    for (int i = 0; i < sizes.length; i++) {
      Path file = files.get(i);
      long start = 0;
      if (InputFiles.isSplittable(file, charset)) {
        for (; sizes[i] - start > LAST_SPLIT_SLACK * (double) splitBytes; start += splitBytes) {
          splits.add(
              new TextSplit(file.toString(), start, start + splitBytes, false, charset.name()));
        }
      }
      // A pipe has lines but no size.
      if (sizes[i] > 0 || !Files.isRegularFile(file)) {
        splits.add(new TextSplit(file.toString(), start, sizes[i], true, charset.name()));
      }
    }
    return splits;
  }

  private static long size(Path file) {
    try {
      return Files.size(file);
    } catch (IOException e) {
      throw new ByKeyException("Cannot read " + file + ": " + e, e);
    }
  }
}

package dev.bykey.internal.storage.text;

import dev.bykey.internal.util.DefaultPartitions.FileSize;
import dev.bykey.io.InputFile;
import dev.bykey.io.InputFiles;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts text files into splits. */
public final class TextSplits {
  private static final long MAX_SPLIT_BYTES = 32L << 20;

  private static final double LAST_SPLIT_SLACK = 1.1;

  private TextSplits() {}

  /** The files that {@code paths} names, as they are now; see {@link InputFile#of}. */
  public static List<InputFile> files(String paths, @Nullable Charset charset) {
    List<InputFile> files = new ArrayList<>();
    for (Path file : InputFiles.list(paths)) {
      try {
        files.add(InputFile.of(file, charset));
      } catch (IOException e) {
        throw LineReader.unreadable(file.toAbsolutePath().toString(), e);
      }
    }
    return files;
  }

  /**
   * Splits where Spark makes them: of the total size over {@code minPartitions}, at most 32 MiB.
   * Empty files get none.
   */
  public static List<TextSplit> plan(String paths, int minPartitions, Charset charset) {
    List<InputFile> files = files(paths, charset);
    long total = 0;
    for (InputFile file : files) {
      total += Math.max(0, file.size());
    }

    long splitBytes = Math.max(1, Math.min(MAX_SPLIT_BYTES, total / minPartitions));
    List<TextSplit> splits = new ArrayList<>();
    for (InputFile file : files) {
      long start = 0;
      if (file.isSplittable(charset)) {
        for (; file.size() - start > LAST_SPLIT_SLACK * (double) splitBytes; start += splitBytes) {
          splits.add(new TextSplit(file, start, start + splitBytes, false, charset.name()));
        }
      }
      if (file.size() != 0) {
        splits.add(new TextSplit(file, start, Math.max(0, file.size()), true, charset.name()));
      }
    }
    return splits;
  }

  /** What {@code DefaultPartitions} must know of files. With no charset, none is to be split. */
  public static List<FileSize> sizes(List<InputFile> files, @Nullable Charset charset) {
    List<FileSize> sizes = new ArrayList<>();
    for (InputFile file : files) {
      sizes.add(
          new FileSize(
              file.size(), file.isCompressed(), charset != null && file.isSplittable(charset)));
    }
    return sizes;
  }
}

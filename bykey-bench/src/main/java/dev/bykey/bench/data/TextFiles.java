package dev.bykey.bench.data;

import dev.bykey.bench.harness.Engine;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Input files, written by whoever needs them first. */
public final class TextFiles {
  private static final int WORDS_PER_LINE = 10;
  private static final int VOCABULARY = 200_000;

  private TextFiles() {}

  /** A text of about this many words, with Zipf's frequencies. */
  public static Path words(long count) throws IOException {
    return lines(
        Engine.scratch().resolve("words-" + count),
        count / WORDS_PER_LINE,
        line ->
            LongStream.range(line * WORDS_PER_LINE, (line + 1) * WORDS_PER_LINE)
                .mapToObj(word -> Long.toString(50_000 + Rows.skewed(word, VOCABULARY) * 37, 36))
                .collect(Collectors.joining(" ")));
  }

  /** A directory of files of a thousand short lines each, with about this many lines in all. */
  public static Path notes(long count) throws IOException {
    Path directory = Engine.scratch().resolve("notes-" + count);
    if (!Files.exists(directory)) {
      Files.createDirectories(directory);
      for (long file = 0; file <= count / 1000; file++) {
        long first = 1000 * file;
        lines(directory.resolve(file + ".txt"), 1000, line -> "note " + (first + line));
      }
    }
    return directory;
  }

  /** Writes the file, unless it exists, with a line for each number below {@code count}. */
  public static Path lines(Path file, long count, LongFunction<String> line) throws IOException {
    if (!Files.exists(file)) {
      try (Writer out = Files.newBufferedWriter(file)) {
        for (long i = 0; i < count; i++) {
          out.append(line.apply(i)).append('\n');
        }
      }
    }
    return file;
  }
}

package dev.bykey.formats.internal.text;

import dev.bykey.io.InputFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * How many lines precede a file's splits. The tasks of a process share them, so that each counts on
 * from another's.
 */
record LineCounts(long id) implements Serializable {
  private static final int MOST_FILES = 64;
  private static final Map<Long, TreeMap<Long, Long>> KNOWN = new LinkedHashMap<>();

  LineCounts() {
    this(ThreadLocalRandom.current().nextLong());
  }

  /** The lines before an offset at which one starts. */
  long before(InputFile file, long offset) throws IOException {
    TreeMap<Long, Long> counts = counts();
    synchronized (counts) {
      Map.Entry<Long, Long> known = counts.floorEntry(offset);
      long from = known == null ? 0 : known.getKey();
      try (Rereader text = new Rereader(file.open(from))) {
        text.moveTo(offset - from);
        long lines = text.lines + (known == null ? 0 : known.getValue());
        counts.put(offset, lines);
        return lines;
      }
    }
  }

  private TreeMap<Long, Long> counts() {
    synchronized (KNOWN) {
      if (KNOWN.size() == MOST_FILES && !KNOWN.containsKey(id)) {
        KNOWN.remove(KNOWN.keySet().iterator().next());
      }
      return KNOWN.computeIfAbsent(id, any -> new TreeMap<>());
    }
  }
}

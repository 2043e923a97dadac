package dev.bykey.internal.storage.objects;

import dev.bykey.ByKeyException;
import dev.bykey.internal.util.Bytes;
import dev.bykey.io.InputFile;
import dev.bykey.io.SeekableInput;
import dev.bykey.io.Volume;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A part file whose two ends have been checked.
 *
 * @param save the same in all parts that were saved together
 * @param footer where its blocks of elements end
 */
public record Part(InputFile file, long save, int number, int count, long footer)
    implements Serializable {
  /** The parts of each save that the paths name, in order. Fails unless all are there. */
  public static List<Part> list(Volume volume, String paths) {
    List<Part> all = new ArrayList<>();
    Map<String, Part> group = new LinkedHashMap<>();
    String directory = null;
    for (String path : volume.listParts(paths)) {
      Part part = open(volume, path);
      String absolute = part.file.path();
      if (!Objects.equals(volume.parent(absolute), directory) || group.containsKey(absolute)) {
        addWhole(group.values(), all);
        group.clear();
      }
      directory = volume.parent(absolute);
      group.put(absolute, part);
    }
    addWhole(group.values(), all);
    return all;
  }

  private static void addWhole(Collection<Part> group, List<Part> all) {
    if (group.isEmpty()) {
      return;
    }
    Part first = group.iterator().next();
    Map<Integer, Part> byNumber = new HashMap<>();
    for (Part part : group) {
      Part same = byNumber.put(part.number, part);
      if (part.save != first.save) {
        throw unreadable(
            part.file.path(),
            "it and " + first.file.path() + " are from different saves, so one is an extra file",
            null);
      } else if (same != null) {
        throw unreadable(part.file.path(), "it is an extra copy of " + same.file.path(), null);
      }
    }
    for (int number = 0; number < first.count; number++) {
      Part part = byNumber.get(number);
      if (part == null) {
        throw unreadable(
            first.file.path(),
            String.format(
                Locale.ROOT,
                "it is one of %d parts, and part-%05d is missing",
                first.count,
                number),
            null);
      }
      all.add(part);
    }
  }

  private static Part open(Volume volume, String path) {
    try {
      InputFile file = InputFile.ofBinary(volume, path);
      if (file.size() < 0) {
        throw new ByKeyException("it is not a regular file");
      }
      try (SeekableInput in = file.openRandomAccess()) {
        return checkEnds(file, in);
      }
    } catch (IOException | ByKeyException e) {
      throw unreadable(path, e);
    }
  }

  private static Part checkEnds(InputFile file, SeekableInput in) throws IOException {
    long size = file.size();
    WireInput head = read(in, 0, (int) Math.min(size, Format.HEADER_BYTES));
    checkPreamble(head);
    if (size < Format.HEADER_BYTES + Format.TAIL_BYTES) {
      throw cut();
    }
    long save = head.int64();
    int number = head.int32();
    int count = head.int32();
    if (Format.checksum(head.bytes, 0, head.at) != head.int32()) {
      throw Format.damaged("the checksum of its header does not match");
    }
    WireInput tail = read(in, size - Format.TAIL_BYTES, Format.TAIL_BYTES);
    long footer = tail.int64();
    boolean sealed =
        (Format.checksum(tail.bytes, 0, tail.at) ^ tail.int32())
            == Format.salt(save, number, size - Format.TAIL_BYTES);
    long wrong = tail.int64() ^ Format.MAGIC;
    if (!sealed || wrong != 0) {
      throw Long.bitCount(wrong) <= Byte.SIZE
          ? Format.damaged("the checksum at its end does not match")
          : cut();
    }
    return new Part(file, save, number, count, footer);
  }

  private static void checkPreamble(WireInput head) {
    boolean sequenceFile = head.bytes[0] == 'S' && head.bytes[1] == 'E' && head.bytes[2] == 'Q';
    long wrong = head.int64() ^ Format.MAGIC;
    wrong &= head.end < Long.BYTES ? (1L << (Byte.SIZE * head.end)) - 1 : -1;
    int version = head.int32();
    Bytes.putLong(head.bytes, 0, Format.MAGIC);
    boolean sealed = Format.checksum(head.bytes, 0, head.at) == head.int32();
    if (wrong != 0 && !sealed) {
      throw new ByKeyException(
          sequenceFile
              ? "it is a SequenceFile, as Spark's saveAsObjectFile writes, and bykey's object files have another format. Read it with Spark"
              : "it is not an object file");
    } else if (head.end < Format.PREAMBLE_BYTES) {
      throw cut();
    } else if (wrong != 0 || !sealed) {
      throw Format.damaged("the checksum of its header does not match");
    } else if (version != Format.VERSION) {
      throw new ByKeyException(
          "it has version "
              + version
              + " of the format, and this bykey reads only version "
              + Format.VERSION
              + ". Use a newer bykey");
    }
  }

  private static WireInput read(SeekableInput in, long offset, int length) throws IOException {
    byte[] bytes = new byte[Format.HEADER_BYTES + Long.BYTES];
    in.seek(offset);
    in.readFully(bytes, 0, length);
    return new WireInput(bytes, 0, length);
  }

  private static ByKeyException cut() {
    return new ByKeyException("it is cut short, or something was appended to it");
  }

  static ByKeyException unreadable(String path, Exception cause) {
    boolean explained = cause instanceof ByKeyException || cause.getClass() == IOException.class;
    return unreadable(
        path, explained ? String.valueOf(cause.getMessage()) : cause.toString(), cause);
  }

  private static ByKeyException unreadable(String path, String reason, @Nullable Exception cause) {
    return new ByKeyException("Cannot read " + path + ": " + reason, cause);
  }
}

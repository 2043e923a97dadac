package dev.bykey.internal.data.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.internal.data.codec.Tag;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Keys made of a row's cells, with no object for a row. A key is a text item that holds the cells'
 * UTF-8, each but the last after its length: one byte, or 255 and four more. Decoded, it is a
 * string with a character for each of those bytes.
 */
public final class TextKeys {
  private static final int LONG_CELL = 255;

  private TextKeys() {}

  /** Makes the first rows' cells the keys of an empty batch, and hashes them. */
  public static void fill(Batch batch, Texts[] cells, int rows) {
    long[] spans = batch.keys.words;
    Arrays.fill(spans, 0, rows, Math.max(0, cells.length - 1));
    long widest = 0;
    for (Texts column : cells) {
      widest = addLengths(column.starts, column.ends, rows, spans);
    }
    batch.size = rows;
    if (widest >= Tag.LONG_LENGTH) {
      for (int row = 0; row < rows; row++) {
        int start = batch.bytes.size();
        writeAny(cells, row, batch.bytes);
        batch.keys.setWritten(row, start);
      }
    } else {
      fillShort(batch, cells, rows);
    }
    batch.payloadBytes = batch.bytes.size();
    batch.hashKeys();
  }

  /** Returns the longest sum. */
  private static long addLengths(int[] starts, int[] ends, int rows, long[] sums) {
    int widest = 0;
    for (int row = 0; row < rows; row++) {
      int sum = (int) sums[row] + ends[row] - starts[row];
      sums[row] = sum;
      widest = Math.max(widest, sum);
    }
    return widest;
  }

  /** Each key gets room for its copies to run over, so that they can go column by column. */
  private static void fillShort(Batch batch, Texts[] cells, int rows) {
    byte[] target = batch.bytes.reserve(batch.size * (Tag.LONG_LENGTH + Long.BYTES));
    int[] places = batch.valueStarts;
    batch.bytes.setSize(startItems(batch.keys.tags, batch.keys.words, batch.size, target, places));
    for (int i = 0; i < cells.length; i++) {
      copyCells(cells[i], rows, i < cells.length - 1 ? 1 : 0, target, places);
    }
  }

  private static int startItems(byte[] tags, long[] spans, int rows, byte[] target, int[] places) {
    int at = 0;
    for (int row = 0; row < rows; row++) {
      int length = (int) spans[row];
      tags[row] = (byte) (Tag.TEXT | length);
      target[at] = tags[row];
      places[row] = at + 1;
      spans[row] = Column.span(at, at + 1 + length);
      at += 1 + length + Long.BYTES;
    }
    return at;
  }

  private static void copyCells(
      Texts column, int rows, int lengthBytes, byte[] target, int[] places) {
    byte[] source = column.bytes;
    int[] starts = column.starts;
    int[] ends = column.ends;
    for (int row = 0; row < rows; row++) {
      int start = starts[row];
      int length = ends[row] - start;
      int at = places[row];
      target[at] = (byte) length;
      at += lengthBytes;
      Bytes.putLong(target, at, Bytes.getLong(source, start));
      if (length > Long.BYTES) {
        copyRest(source, start, target, at, length);
      }
      places[row] = at + length;
    }
  }

  private static void copyRest(byte[] source, int start, byte[] target, int at, int length) {
    if (length <= 2 * Long.BYTES) {
      Bytes.putLong(target, at + Long.BYTES, Bytes.getLong(source, start + Long.BYTES));
    } else {
      System.arraycopy(source, start, target, at, length);
    }
  }

  private static void writeAny(Texts[] cells, int row, ByteSink out) {
    int item = out.size();
    out.write(0);
    for (int i = 0; i < cells.length; i++) {
      int length = cells[i].ends[row] - cells[i].starts[row];
      if (i < cells.length - 1) {
        out.write(Math.min(length, LONG_CELL));
        if (length >= LONG_CELL) {
          out.writeInt(length);
        }
      }
      out.write(cells[i].bytes, cells[i].starts[row], length);
    }
    Tag.finishItem(out, item, Tag.TEXT);
  }

  /** Finds the cells of a decoded key: each one's start, then its end. */
  public static void bounds(String key, int[] bounds) {
    for (int i = 0, at = 0; i < bounds.length; at = bounds[i + 1], i += 2) {
      boolean last = i == bounds.length - 2;
      bounds[i] = last ? at : start(key, at);
      bounds[i + 1] = last ? key.length() : end(key, at);
    }
  }

  /** A decoded key of several cells, without its first. */
  public static String afterFirst(String key) {
    return key.substring(end(key, 0));
  }

  private static int start(String key, int at) {
    return at + (key.charAt(at) < LONG_CELL ? 1 : 1 + Integer.BYTES);
  }

  private static int end(String key, int at) {
    int length = key.charAt(at);
    if (length == LONG_CELL) {
      for (int i = Integer.BYTES; i > 0; i--) {
        length = length << Byte.SIZE | key.charAt(at + i);
      }
    }
    return start(key, at) + length;
  }

  /** The text of a decoded key's cells. */
  public static List<String> cells(String key, int count) {
    int[] bounds = new int[2 * count];
    bounds(key, bounds);
    List<String> cells = new ArrayList<>();
    for (int i = 0; i < bounds.length; i += 2) {
      cells.add(new String(key.substring(bounds[i], bounds[i + 1]).getBytes(ISO_8859_1), UTF_8));
    }
    return cells;
  }
}

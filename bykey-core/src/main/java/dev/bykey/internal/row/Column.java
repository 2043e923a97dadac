package dev.bykey.internal.row;

import dev.bykey.internal.bytes.ByteSink;
import dev.bykey.internal.bytes.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cells of any mix of types, with numbers unboxed: the keys or values of a batch, or the keys or
 * combiners of a table. The arrays are open because hot loops read them directly.
 */
public final class Column {
  private static final Object[] NO_REFERENCES = {};

  /** What each cell holds; for an item with bytes, its header. */
  public byte[] tags;

  /**
   * The number, or for an item with bytes its start (high half) and length within {@link #bytes}.
   */
  public long[] words;

  /** Objects of cells tagged {@link Tag#REFERENCE}. Made on first need. */
  public @Nullable Object[] references = NO_REFERENCES;

  public final ByteSink bytes;
  public final ItemCoder coder;

  public Column(int capacity, ByteSink bytes, ItemCoder coder) {
    this.tags = new byte[capacity];
    this.words = new long[capacity];
    this.bytes = bytes;
    this.coder = coder;
  }

  public static int start(long span) {
    return (int) (span >>> Integer.SIZE);
  }

  public static int length(long span) {
    return (int) span;
  }

  static long span(int start, int end) {
    return (long) start << Integer.SIZE | (end - start);
  }

  public void grow(int capacity) {
    tags = Arrays.copyOf(tags, capacity);
    words = Arrays.copyOf(words, capacity);
    if (references.length > 0) {
      references = Arrays.copyOf(references, capacity);
    }
  }

  /** Bytes of heap, without the objects referred to. */
  public long footprint() {
    return 9L * tags.length + 4L * references.length;
  }

  public void setWord(int cell, byte kind, long word) {
    tags[cell] = kind;
    words[cell] = word;
  }

  public void setReference(int cell, Object value) {
    coder.verify(value);
    if (references.length == 0) {
      references = new Object[tags.length];
    }
    tags[cell] = Tag.REFERENCE;
    references[cell] = value;
  }

  /** Lets go of the objects in the first cells. */
  public void clearReferences(int count) {
    Arrays.fill(references, 0, Math.min(count, references.length), null);
  }

  /** Makes the cell the item that was just written to {@link #bytes}. */
  void setWritten(int cell, int start) {
    tags[cell] = bytes.array()[start];
    words[cell] = span(start, bytes.size());
  }

  /**
   * Makes the cell the item at {@code at} in the array of {@link #bytes}, and says where it ends.
   */
  int parse(int cell, byte[] array, int at) {
    byte header = array[at];
    int end = Tag.end(array, at);
    if (Tag.hasBytes(header)) {
      setWord(cell, header, span(at, end));
    } else {
      setWord(cell, Tag.kind(header), Tag.getWord(array, at, header));
    }
    return end;
  }

  /** Copies a cell that holds no reference from another column. */
  public void copy(int cell, Column from, int fromCell) {
    if (Tag.hasBytes(from.tags[fromCell])) {
      int start = bytes.size();
      from.write(fromCell, bytes);
      setWritten(cell, start);
    } else {
      setWord(cell, from.tags[fromCell], from.words[fromCell]);
    }
  }

  /** The cell as an object; a new one on each call if it is encoded. */
  public @Nullable Object get(int cell) {
    byte tag = tags[cell];
    if (Tag.hasBytes(tag)) {
      return coder.read(bytes.array(), start(words[cell]));
    }
    return tag == Tag.REFERENCE ? references[cell] : ItemCoder.box(tag, words[cell]);
  }

  /** A key's cell as an item in an array of its own, which is empty if it would be too long. */
  public byte[] copyItem(int cell, int longest) {
    byte tag = tags[cell];
    int length = encodedLength(cell);
    if (length > longest) {
      return new byte[0];
    }
    byte[] item = new byte[length + Bytes.SLACK];
    if (Tag.hasBytes(tag)) {
      System.arraycopy(bytes.array(), start(words[cell]), item, 0, length);
    } else {
      Tag.putWord(item, 0, tag, words[cell]);
    }
    return item;
  }

  /** The bytes that a parsed cell takes as an item. */
  public int encodedLength(int cell) {
    return Tag.hasBytes(tags[cell]) ? length(words[cell]) : 1 + Tag.width(tags[cell], words[cell]);
  }

  /** Appends the cell as an item. */
  public void write(int cell, ByteSink out) {
    byte tag = tags[cell];
    long word = words[cell];
    if (Tag.hasBytes(tag)) {
      int length = length(word);
      Bytes.copy(bytes.array(), start(word), out.reserve(length), out.size(), length);
      out.setSize(out.size() + length);
    } else if (tag == Tag.REFERENCE || coder.hasSerializer()) {
      coder.write(get(cell), out);
    } else {
      ItemCoder.writeWord(tag, word, out);
    }
  }
}

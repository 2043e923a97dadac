package dev.bykey.internal.data.batch;

import dev.bykey.Pair;
import dev.bykey.internal.data.codec.Scalars;
import dev.bykey.internal.data.codec.Tag;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.Bytes;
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
  private @Nullable Class<?> verified;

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
    if (value.getClass() != verified) {
      admit(value);
    }
    tags[cell] = Tag.REFERENCE;
    references[cell] = value;
  }

  /** As {@link #setReference}, for a value that needs no round trip. */
  public void hold(int cell, Object value) {
    if (references.length == 0) {
      references = new Object[tags.length];
    }
    tags[cell] = Tag.REFERENCE;
    references[cell] = value;
  }

  private void admit(Object value) {
    coder.verify(value);
    verified = value instanceof Pair ? null : value.getClass(); // A pair's parts may differ.
    if (references.length == 0) {
      references = new Object[tags.length];
    }
  }

  /** Lets go of the objects in the first cells. */
  public void clearReferences(int count) {
    Arrays.fill(references, 0, Math.min(count, references.length), null);
  }

  /** Makes the cell the item that was just written to {@link #bytes}. */
  public void setWritten(int cell, int start) {
    tags[cell] = bytes.array()[start];
    words[cell] = span(start, bytes.size());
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
    return tag == Tag.REFERENCE ? references[cell] : Scalars.box(tag, words[cell]);
  }

  /** A key's cell as an item in an array of its own, which is empty if it would be too long. */
  public byte[] copyItem(int cell, int longest) {
    if (encodedLength(cell) > longest) {
      return new byte[0];
    }
    byte[] item = new byte[encodedLength(cell) + Bytes.SLACK];
    put(tags[cell], words[cell], bytes.array(), item, 0);
    return item;
  }

  /** The bytes that a cell that needs no coder takes as an item. */
  public int encodedLength(int cell) {
    return Tag.hasBytes(tags[cell]) ? length(words[cell]) : 1 + Tag.width(tags[cell], words[cell]);
  }

  /** Whether the cell must pass through the coder to become an item. */
  boolean needsCoder(int cell) {
    return tags[cell] == Tag.REFERENCE || (coder.hasSerializer() && !Tag.hasBytes(tags[cell]));
  }

  /** Appends the cell as an item. */
  public void write(int cell, ByteSink out) {
    if (needsCoder(cell)) {
      coder.write(get(cell), out);
    } else {
      byte[] target = out.reserve(encodedLength(cell));
      out.setSize(put(tags[cell], words[cell], bytes.array(), target, out.size()));
    }
  }

  /** Writes a cell that needs no coder as an item, and says where it ends. */
  public static int put(byte tag, long word, byte[] source, byte[] target, int at) {
    if (Tag.hasBytes(tag)) {
      Bytes.copy(source, start(word), target, at, length(word));
      return at + length(word);
    }
    return Tag.putWord(target, at, tag, word);
  }
}

package dev.bykey.internal.data.batch;

import dev.bykey.internal.data.codec.Tag;
import dev.bykey.internal.data.types.Sizes;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.Bytes;
import org.jspecify.annotations.Nullable;

/** A few hundred keyed rows as columns, whether just emitted or parsed from pages. */
public final class Batch {
  /**
   * An item this short is wholly given by its header and one word, and so by its header and hash.
   */
  public static final int MAX_INLINE_ITEM = 1 + Long.BYTES;

  private static final long TAG_SPREAD = 0x632BE59BD9B4E019L;

  private static final int LARGE_HELD_BYTES = 1 << 14;

  /** One less than a prime, so that a period in the input does not hide its large values. */
  private static final int MOST_HELD_BETWEEN_WEIGHINGS = 126;

  public final ByteSink bytes = new ByteSink(0);
  public final Column keys;
  public final Column values;
  public long[] hashes;
  public int size;

  /** Each row's partition, known for keys that only an object can place, if {@link #placed}. */
  public int[] partitions;

  public boolean placed;

  /** Whether any key is more than its tag and hash can tell. */
  public boolean hasLongKeys;

  /** Rows emitted among these that were folded without entering the batch. */
  public int shortcutRows;

  /** Where each value starts in {@link #bytes}, if the rows were parsed. */
  public int[] valueStarts;

  /** About how many bytes the rows take. */
  public long payloadBytes;

  /** About how much heap the values from {@link #hold} take. */
  public long heldBytes;

  /** Where the values stay, in place of {@link #values}, if the rows come from columns. */
  public @Nullable ColumnValues columns;

  /** Values that are columns of a source. They become items only for rows that are written. */
  public interface ColumnValues {
    Columns source();

    /** Makes items of the values of the rows whose numbers stand in a range. */
    void encode(Batch batch, int[] rows, int from, int to);
  }

  private final int maxRows;
  private boolean keysHaveBytes;
  private int typicalHeldBytes;
  private int heldBetweenWeighings;
  private int heldUntilWeighing;

  public Batch(int maxRows, ItemCoder keyCoder, ItemCoder valueCoder) {
    int capacity = Math.min(maxRows, 32); // Most of a small job's time would go to zeroing arrays.
    this.maxRows = maxRows;
    this.keys = new Column(capacity, bytes, keyCoder);
    this.values = new Column(capacity, bytes, valueCoder);
    this.hashes = new long[capacity];
    this.partitions = new int[capacity];
    this.valueStarts = new int[capacity];
  }

  public int capacity() {
    return hashes.length;
  }

  /** Drops the rows, and makes more room if they filled the batch. */
  public void clear() {
    if (size + shortcutRows >= capacity() && capacity() < maxRows) {
      int capacity = Math.min(maxRows, 4 * capacity());
      keys.grow(capacity);
      values.grow(capacity);
      hashes = new long[capacity];
      partitions = new int[capacity];
      valueStarts = new int[capacity];
    }
    size = 0;
    shortcutRows = 0;
    heldBytes = 0;
  }

  /** Captures a key that is no number. */
  public void setKey(int row, Object key) {
    int start = bytes.size();
    keys.coder.writeKey(key, bytes);
    keys.setWritten(row, start);
  }

  /**
   * The value, or a copy if it can change, for a row that is to be folded soon; null if it must be
   * encoded instead. Its size is added to {@link #heldBytes}.
   */
  public @Nullable Object hold(Object value) {
    if (value instanceof String text && !values.coder.hasSerializer()) {
      heldBytes += text.length();
      return text;
    }
    Object held = values.coder.detach(value);
    if (held != null && --heldUntilWeighing < 0) {
      weigh(held);
    }
    heldBytes += held == null ? 0 : typicalHeldBytes;
    return held;
  }

  /** Captures a value that is no number; if {@code held}, as it is, to be folded soon. */
  public void setValue(int row, Object value, boolean held) {
    if (held) {
      values.setReference(row, value);
    } else {
      int start = bytes.size();
      values.coder.write(value, bytes);
      values.setWritten(row, start);
    }
  }

  /** A large value is remembered for a while, and after it the next ones are weighed often. */
  private void weigh(Object held) {
    int weight = (int) Math.min(Sizes.estimate(held), 1 << 20);
    typicalHeldBytes = Math.max(weight, typicalHeldBytes - typicalHeldBytes / 4);
    heldBetweenWeighings =
        typicalHeldBytes > LARGE_HELD_BYTES
            ? 0
            : Math.min(heldBetweenWeighings + 1, MOST_HELD_BETWEEN_WEIGHINGS);
    heldUntilWeighing = heldBetweenWeighings;
  }

  /** Fills the batch with hashed rows from {@link #bytes}, and says where it stopped. */
  public int parse(int from, int to) {
    clear();
    byte[] array = bytes.array();
    int at = from;
    int row = 0;
    byte[] keyTags = keys.tags;
    long[] keyWords = keys.words;
    byte[] valueTags = values.tags;
    long[] valueWords = values.words;
    int[] starts = valueStarts;
    for (; row < starts.length && at < to; row++) {
      at = parseItem(array, at, keyTags, keyWords, row);
      starts[row] = at;
      at = parseItem(array, at, valueTags, valueWords, row);
    }
    payloadBytes = (long) at - from;
    size = row;
    hashKeys();
    return at;
  }

  private static int parseItem(byte[] array, int at, byte[] tags, long[] words, int row) {
    byte header = array[at];
    if (Tag.hasBytes(header)) {
      int end = Tag.end(array, at);
      tags[row] = header;
      words[row] = Column.span(at, end);
      return end;
    }
    tags[row] = Tag.kind(header);
    words[row] = Tag.getWord(array, at, header);
    return Tag.wordEnd(at, header);
  }

  /** Encodes those values of some rows that are still held as objects or await a serializer. */
  public void encodeValues(int[] rows, int from, int to) {
    if (columns != null) {
      columns.encode(this, rows, from, to);
      return;
    } else if (values.references.length == 0 && !values.coder.hasSerializer()) {
      return;
    }
    for (int i = from; i < to; i++) {
      if (values.needsCoder(rows[i])) {
        int start = bytes.size();
        values.write(rows[i], bytes);
        values.setWritten(rows[i], start);
      }
    }
  }

  /** No fewer bytes than the rows take once their values are encoded. */
  public int mostBytes() {
    return bytes.size() + 2 * MAX_INLINE_ITEM * size;
  }

  /** Computes {@link #hashes}, which decide buckets and the order of output. */
  public void hashKeys() {
    // Apart, so that other jobs' keys do not slow the loop for numbers.
    if (keysHaveBytes || !hashNumbers(keys.tags, keys.words, hashes)) {
      keysHaveBytes = true;
      hashAnyKeys(keys.tags, keys.words, hashes);
    }
  }

  /** False if any key is no number. */
  private boolean hashNumbers(byte[] tags, long[] words, long[] out) {
    int allTags = 0;
    for (int row = 0, end = size; row < end; row++) {
      allTags |= tags[row];
      out[row] = hash(tags[row], words[row]);
    }
    return !Tag.hasBytes((byte) allTags);
  }

  private void hashAnyKeys(byte[] tags, long[] words, long[] out) {
    byte[] array = bytes.array();
    int roomLeft = 0;
    for (int row = 0, end = size; row < end; row++) {
      byte tag = tags[row];
      long word = words[row];
      if (Tag.hasBytes(tag)) {
        roomLeft |= MAX_INLINE_ITEM - Column.length(word);
        word = digest(tag, array, Column.start(word), Column.length(word));
      }
      // Equal objects may differ in length.
      out[row] = hash(isObjectKey(tag) ? Tag.OBJECT_KEY : tag, word);
    }
    hasLongKeys = roomLeft < 0;
  }

  private static long hash(byte tag, long word) {
    return Bytes.mix(word + tag * TAG_SPREAD);
  }

  /** Whether the row is known, by its hash and tag alone, to have the key of the one before. */
  public boolean repeatsKey(int row) {
    return hashes[row] == hashes[row - 1] && !hasLongKeys && keys.tags[row] == keys.tags[row - 1];
  }

  public static boolean isObjectKey(byte tag) {
    return Tag.form(tag) == Tag.OBJECT_KEY;
  }

  private static long digest(byte tag, byte[] array, int start, int length) {
    if (isObjectKey(tag)) {
      return Bytes.getLong(array, Tag.payload(array, start));
    }
    if (length > MAX_INLINE_ITEM) {
      return Bytes.hash(array, start + 1, length - 1);
    }
    return length == 1
        ? 0
        : Bytes.getLong(array, start + 1) << (Byte.SIZE * (MAX_INLINE_ITEM - length));
  }
}

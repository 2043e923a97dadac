package dev.bykey.cli.group;

import dev.bykey.formats.PackedDecimal;
import dev.bykey.formats.Row;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a row into the value that goes through the job: the cells that the measures need, in the
 * form that the engine moves fastest.
 *
 * <p>An operand is a {@code String}, one of the {@link Decimals}, or null for an empty cell. A lone
 * operand is the value itself. A few short numbers make {@link Lanes} or, if they do not fit, a
 * record of longs. The rest make an array.
 */
record Operands(List<Source> sources) implements Serializable {
  private static final int MAX_PACKED = 3;
  private static final long ZERO = 0;

  enum Kind {
    TEXT,
    NUMBER,
    /** Zero for any cell that is not empty. */
    PRESENCE
  }

  record Source(int column, Kind kind) implements Serializable {}

  private record Packed(long first, long second, long third) {}

  /** One operand of a value. */
  static @Nullable Object get(@Nullable Object value, int index) {
    if (value instanceof Long || value instanceof Packed) {
      long packed = packed(value, index);
      return packed == PackedDecimal.NONE ? null : (Object) packed;
    }
    return value instanceof Object[] all ? all[index] : value;
  }

  /** One operand, if it is a short number, or else {@link PackedDecimal#NONE}. */
  static long packed(@Nullable Object value, int index) {
    if (value instanceof Long word) {
      return Lanes.get(word, index);
    } else if (value instanceof Packed all) {
      return index == 0 ? all.first : index == 1 ? all.second : all.third;
    }
    return value instanceof Object[] all && all[index] instanceof Long packed
        ? packed
        : PackedDecimal.NONE;
  }

  /** One numeric operand, or NaN if it is empty. */
  static double asDouble(@Nullable Object value, int index) {
    long packed = packed(value, index);
    if (packed != PackedDecimal.NONE) {
      return PackedDecimal.toDouble(packed);
    }
    Object number = get(value, index);
    return number == null ? Double.NaN : Decimals.finite(Decimals.big(number).doubleValue());
  }

  @Nullable Object of(Row row) {
    int count = sources.size();
    if (count <= 1) {
      return count == 0 ? null : read(row, sources.get(0));
    }
    return count <= MAX_PACKED ? ofFew(row) : ofAny(row);
  }

  private Object ofFew(Row row) {
    long first = readPacked(row, 0);
    long second = readPacked(row, 1);
    long third = sources.size() > 2 ? readPacked(row, 2) : ZERO;
    long word = Lanes.of(first, second, third);
    if (word != PackedDecimal.NONE) {
      return word;
    }
    boolean areShort =
        holdsAll(first, row, 0) && holdsAll(second, row, 1) && holdsAll(third, row, 2);
    return areShort ? new Packed(first, second, third) : ofAny(row);
  }

  private Object ofAny(Row row) {
    @Nullable Object[] all = new Object[sources.size()];
    for (int i = 0; i < all.length; i++) {
      all[i] = read(row, sources.get(i));
    }
    return all;
  }

  private boolean holdsAll(long packed, Row row, int index) {
    return packed != PackedDecimal.NONE || row.isEmpty(sources.get(index).column);
  }

  private long readPacked(Row row, int index) {
    Source source = sources.get(index);
    if (source.kind == Kind.NUMBER) {
      return row.packedDecimal(source.column);
    }
    return source.kind == Kind.TEXT || row.isEmpty(source.column) ? PackedDecimal.NONE : ZERO;
  }

  private static @Nullable Object read(Row row, Source source) {
    if (row.isEmpty(source.column)) {
      return null;
    } else if (source.kind == Kind.TEXT) {
      return row.text(source.column);
    }
    long packed = source.kind == Kind.NUMBER ? row.packedDecimal(source.column) : ZERO;
    if (packed == PackedDecimal.NONE) {
      return row.decimal(source.column);
    }
    return packed;
  }
}

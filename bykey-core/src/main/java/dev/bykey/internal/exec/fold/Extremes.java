package dev.bykey.internal.exec.fold;

import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.types.Sizes;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.internal.util.ByteSource;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The few greatest or least numbers of a column, the most extreme first. Ties keep input order. */
public final class Extremes extends LongFold {
  /** Each group has room for all of them from the start. */
  public static final int MOST = 8;

  private final int column;
  private final int kept;
  private final int sign;

  /** The numbers in those places of the state that hold {@code WIDE}. */
  private @Nullable BigDecimal[] wide = new BigDecimal[0];

  private final int shownColumn;
  private @Nullable String[] shown = new String[0];

  /**
   * Unless {@code shownColumn} is negative, a row's text there stands for its number in results,
   * and a row with none is left out.
   */
  public Extremes(int column, int shownColumn, int kept, boolean greatest) {
    super(kept);
    this.shownColumn = shownColumn;
    this.column = column;
    this.kept = kept;
    this.sign = greatest ? 1 : -1;
  }

  /** A state holds each number with the top bit flipped, so that zero is {@code NONE}. */
  private long at(int place) {
    return state[place] ^ Decimal64.NONE;
  }

  @Override
  public void add(Columns rows, int[] ids, int from, int to) {
    long[] values = rows.decimals(column);
    prefetch(ids, from, to);
    for (int row = from; row < to; row++) {
      long value = values[row];
      if (ids[row] >= 0
          && value != Decimal64.NONE
          && !loses(value, at(kept * ids[row] + kept - 1))) {
        String text = shownColumn < 0 ? null : (String) rows.value(shownColumn, row);
        if (shownColumn < 0 || text != null) {
          insert(ids[row], value, value == Decimal64.WIDE ? rows.decimal(column, row) : null, text);
        }
      }
    }
  }

  /** False if it takes more than the two longs to tell. */
  private boolean loses(long value, long other) {
    return Math.min(value, other) > Decimal64.WIDE && sign * Decimal64.compare(value, other) <= 0;
  }

  private void insert(int id, long value, @Nullable BigDecimal big, @Nullable String text) {
    int first = kept * id;
    int place = first + kept;
    while (place > first && beats(value, big, place - 1)) {
      if (--place + 1 < first + kept) {
        set(
            place + 1,
            at(place),
            at(place) == Decimal64.WIDE ? wide[place] : null,
            text == null || at(place) == Decimal64.NONE ? null : shown[place]);
      }
    }
    if (place < first + kept) {
      set(place, value, big, text);
    }
  }

  private boolean beats(long value, @Nullable BigDecimal big, int place) {
    long other = at(place);
    if (other == Decimal64.NONE || (big == null && other != Decimal64.WIDE)) {
      return !loses(value, other);
    }
    BigDecimal theirs = other == Decimal64.WIDE ? wide[place] : Decimal64.toBigDecimal(other);
    return sign * (big == null ? Decimal64.toBigDecimal(value) : big).compareTo(theirs) > 0;
  }

  private void set(int place, long value, @Nullable BigDecimal big, @Nullable String text) {
    if (text != null) {
      shown = place < shown.length ? shown : Arrays.copyOf(shown, state.length);
      shown[place] = text;
    }
    state[place] = value ^ Decimal64.NONE;
    if (big != null) {
      wide = place < wide.length ? wide : Arrays.copyOf(wide, state.length);
      wide[place] = big;
    }
  }

  @Override
  public void write(int id, ByteSink out) {
    int count = count(id);
    out.write(count);
    for (int place = kept * id; place < kept * id + count; place++) {
      writeSigned(at(place), out);
      if (at(place) == Decimal64.WIDE) {
        writeBig(Objects.requireNonNull(wide[place]), out);
      }
      if (shownColumn >= 0) {
        byte[] text = Objects.requireNonNull(shown[place]).getBytes(StandardCharsets.UTF_8);
        out.writeVarLong(text.length);
        out.write(text, 0, text.length);
      }
    }
  }

  @Override
  public void merge(int id, ByteSource later) {
    for (int count = later.readByte(); count > 0; count--) {
      long value = readSigned(later);
      BigDecimal big = value == Decimal64.WIDE ? readBig(later) : null;
      int length = shownColumn < 0 ? 0 : (int) later.readVarLong();
      insert(
          id,
          value,
          big,
          length == 0
              ? null
              : new String(later.array(), later.take(length), length, StandardCharsets.UTF_8));
    }
  }

  /** How many numbers a group has. */
  public int count(int id) {
    int count = 0;
    while (count < kept && at(kept * id + count) != Decimal64.NONE) {
      count++;
    }
    return count;
  }

  /**
   * One of them: its text, a {@code Long} that holds a {@link Decimal64}, or a {@code BigDecimal}.
   */
  public @Nullable Object ranked(int id, int rank) {
    long value = at(kept * id + rank);
    if (shownColumn >= 0 && value != Decimal64.NONE) {
      return shown[kept * id + rank];
    }
    return value == Decimal64.NONE
        ? null
        : value == Decimal64.WIDE ? wide[kept * id + rank] : (Object) value;
  }

  /** A list of each {@link #ranked}. */
  @Override
  public List<@Nullable Object> get(int id) {
    List<@Nullable Object> numbers = new ArrayList<>(kept);
    for (int rank = 0, count = count(id); rank < count; rank++) {
      numbers.add(ranked(id, rank));
    }
    return numbers;
  }

  @Override
  public boolean holdsObjects() {
    return wide.length > 0 || shown.length > 0;
  }

  @Override
  public long sizeOf(int id, Sizes sizes) {
    return sizes.of(get(id));
  }
}

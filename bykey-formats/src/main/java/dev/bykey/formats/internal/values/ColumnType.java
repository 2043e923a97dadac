package dev.bykey.formats.internal.values;

import dev.bykey.formats.internal.Notation;
import dev.bykey.formats.internal.PlainNumbers;
import dev.bykey.formats.internal.TableScan;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.batch.Texts;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a column's values are, and how they rank. Immutable. */
public final class ColumnType implements Serializable {
  private static final long serialVersionUID = 1;

  /** What the values are. A column of dates may have some with a time, and the reverse. */
  public enum Kind {
    NUMBER,
    DATE,
    DATE_TIME,
    TIME,
    TEXT
  }

  /** Dates, times and both that need no order of day and month, for literals and computed text. */
  public static final ColumnType ISO = dates(Kind.DATE_TIME, "", 0, null, null);

  /** Plain numbers with a point, likewise. */
  public static final ColumnType NUMBERS = numbers(Notation.LIKELY_POINT, null);

  private final Kind kind;
  private final String detail;
  private final @Nullable String doubt;
  private final Notation notation;
  private final @Nullable Unit unit;
  private final int orders;
  private final @Nullable DatePattern pattern;
  private final boolean takesIsoDates;

  private ColumnType(
      Kind kind,
      String detail,
      @Nullable String doubt,
      Notation notation,
      @Nullable Unit unit,
      int orders,
      @Nullable DatePattern pattern) {
    this.kind = kind;
    this.detail = detail;
    this.doubt = doubt;
    this.notation = notation;
    this.unit = unit;
    this.orders = orders;
    this.pattern = pattern;
    takesIsoDates = pattern == null && kind != Kind.NUMBER && kind != Kind.TIME;
  }

  /** Judges by the first values, and reads on while they leave the order of day and month open. */
  public static ColumnType of(TableScan table, int column, String name) {
    return new TypeFinder(table.files(), column, name, table.firstValues(column))
        .find(table.conventions());
  }

  static ColumnType numbers(Notation notation, @Nullable Unit unit) {
    return new ColumnType(
        Kind.NUMBER, unit == null ? "" : unit.name, null, notation, unit, 0, null);
  }

  static ColumnType dates(
      Kind kind, String detail, int orders, @Nullable DatePattern pattern, @Nullable String doubt) {
    return new ColumnType(kind, detail, doubt, Notation.LIKELY_POINT, null, orders, pattern);
  }

  static ColumnType text(@Nullable String doubt) {
    return new ColumnType(Kind.TEXT, "", doubt, Notation.LIKELY_POINT, null, 0, null);
  }

  public Kind kind() {
    return kind;
  }

  /** Such as {@code number ($)}, {@code date (M/d/yyyy)} or {@code text}. */
  public String describe() {
    String name = kind == Kind.DATE_TIME ? "date and time" : kind.name().toLowerCase(Locale.ROOT);
    return detail.isEmpty() ? name : name + " (" + detail + ")";
  }

  /** A full message that says why the values cannot be ranked or read as dates, or else null. */
  public @Nullable String doubt() {
    return doubt;
  }

  /**
   * The exact rank: a number without its unit, or seconds since 1970 (in UTC, if there is an
   * offset) or since midnight.
   *
   * @throws IllegalArgumentException with the rest of a sentence that starts with the text
   */
  public BigDecimal value(String text) {
    if (kind != Kind.NUMBER) {
      return moment(text).rank();
    }
    Amount amount = Amount.of(text);
    if (amount != null && !amount.unit().isEmpty()) {
      if (unit == null) {
        throw new NumberFormatException("has a unit, but the column's first values have none");
      }
      unit.require(amount);
    }
    return notation.parse(amount == null ? text : amount.number());
  }

  /** The same as a {@link Decimal64}, or {@code WIDE} if only {@link #value(String)} can tell. */
  public long value(Texts cells, int row) {
    long seconds = isoSeconds(cells, row);
    return seconds != Days.NONE ? seconds << Decimal64.SCALE_BITS : otherValue(cells, row);
  }

  /**
   * The date and time as written, in whole seconds, with any offset ignored.
   *
   * @throws IllegalArgumentException as from {@link #value(String)}
   */
  public long localSeconds(Texts cells, int row) {
    long seconds = isoSeconds(cells, row);
    if (seconds != Days.NONE) {
      return seconds;
    }
    Moment moment = quickMoment(cells, row);
    return (moment != null ? moment : moment(cells.get(row))).localSeconds();
  }

  /** Null if the text is nothing like a date or time. */
  @Nullable Moment momentOrNull(String text) {
    if (pattern != null) {
      Moment moment = pattern.read(text);
      if (moment == null) {
        throw new IllegalArgumentException(
            "does not fit the pattern " + pattern + Notation.missingHint(text));
      }
      return moment;
    }
    DateText date = DateText.of(text);
    return date == null ? null : moment(date, orders);
  }

  /** Null if it is a date in no order. Fails if it is one, but not surely which. */
  static @Nullable Moment moment(DateText date, int orders) {
    Moment moment = date.moment(orders);
    if (moment != null || date.orders() == 0) {
      return moment;
    }
    int left = date.needsOrder() ? date.orders() & orders : DateText.ANY_ORDER;
    String problem;
    if (left == 0 && Integer.bitCount(orders) == 1) {
      problem = "is not in the order of the column's other dates, " + date.pattern(orders);
    } else if (Integer.bitCount(left) == 1 || !date.needsOrder()) {
      problem =
          "could be in either century; give TableOptions.dateFormat a pattern with the first possible year, such as d/M/yy@1930";
    } else {
      problem =
          "does not show whether the day or the month is first; say so with TableOptions.dateFormat";
    }
    throw new IllegalArgumentException(problem);
  }

  private long isoSeconds(Texts cells, int row) {
    return takesIsoDates
        ? Days.isoSeconds(cells.bytes, cells.starts[row], cells.ends[row])
        : Days.NONE;
  }

  private long otherValue(Texts cells, int row) {
    if (kind != Kind.NUMBER) {
      Moment moment = quickMoment(cells, row);
      return moment == null ? Decimal64.WIDE : moment.packedRank();
    }
    long number =
        PlainNumbers.parse(cells.bytes, cells.starts[row], cells.ends[row], notation.mark);
    if (number == Decimal64.NONE && unit != null) {
      number = unit.parse(cells.bytes, cells.starts[row], cells.ends[row], notation.mark);
    }
    return number == Decimal64.NONE ? Decimal64.WIDE : number;
  }

  private @Nullable Moment quickMoment(Texts cells, int row) {
    if (pattern != null) {
      return pattern.read(cells.get(row));
    }
    DateText date = DateText.of(cells.bytes, cells.starts[row], cells.ends[row]);
    Moment moment = date == null ? null : date.moment(orders);
    return moment != null && isOfItsKind(moment) ? moment : null;
  }

  private Moment moment(String text) {
    Moment moment = momentOrNull(text);
    if (moment == null || (pattern == null && !isOfItsKind(moment))) {
      throw new IllegalArgumentException(
          (kind == Kind.TIME ? "is not a time of day" : "is not a date")
              + Notation.missingHint(text));
    }
    return moment;
  }

  /** Only {@link #ISO} has no orders and no doubt, and it takes both dates and times. */
  private boolean isOfItsKind(Moment moment) {
    return (kind == Kind.TIME) == (moment.form() == Moment.Form.TIME)
        || (orders == 0 && doubt == null);
  }
}

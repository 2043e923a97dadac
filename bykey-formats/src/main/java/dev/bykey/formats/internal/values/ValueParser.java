package dev.bykey.formats.internal.values;

import dev.bykey.formats.internal.Notation;
import dev.bykey.formats.internal.PlainNumbers;
import dev.bykey.internal.data.batch.Decimal64;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Reads the numbers and dates of one column for one reader. Failures are {@link
 * IllegalArgumentException}s with the rest of a sentence that starts with the text.
 */
public final class ValueParser {
  private final Notation notation;
  private @Nullable Conventions conventions;
  private int column;
  private @Nullable Unit unit;
  private @Nullable ColumnType type;

  /** Until it {@link #follow}s a table, it takes no unit, and no date that needs an order. */
  public ValueParser(Notation notation) {
    this.notation = notation;
  }

  public void follow(Conventions conventions, int column) {
    this.conventions = conventions;
    this.column = column;
  }

  public Notation notation() {
    return notation;
  }

  /** A {@link Decimal64} for a plain number, bare or in the column's unit, or else NONE. */
  public long quickNumber(byte[] bytes, int start, int end) {
    long number = unit == null ? Decimal64.NONE : unit.parse(bytes, start, end, notation.mark);
    return number != Decimal64.NONE ? number : PlainNumbers.parse(bytes, start, end, notation.mark);
  }

  public BigDecimal number(String text) {
    return number(text, false);
  }

  /** The same, where {@code 1E+3} may keep its negative scale. */
  public BigDecimal number(String text, boolean anyScale) {
    Amount amount = Amount.of(text);
    if (amount != null && !amount.unit().isEmpty()) {
      if (unit == null && conventions != null) {
        unit = conventions.unit(column);
      }
      if (unit == null) {
        throw new NumberFormatException(
            conventions == null
                ? "is not a number"
                : "has a unit, but no value in the first "
                    + Conventions.MOST_FILES
                    + " files has one");
      }
      unit.require(amount);
    }
    return notation.parse(amount == null ? text : amount.number(), anyScale);
  }

  /** Null if the text is nothing like a date or time. */
  public @Nullable Moment moment(String text) {
    if (conventions == null || !conventions.hasPatterns()) {
      DateText date = DateText.of(text);
      if (date == null) {
        return null;
      } else if (conventions == null || !date.needsOrder()) {
        return ColumnType.moment(date, DateText.ANY_ORDER);
      }
    }
    if (type == null) {
      type = conventions.type(column);
    }
    return type.momentOrNull(text);
  }
}

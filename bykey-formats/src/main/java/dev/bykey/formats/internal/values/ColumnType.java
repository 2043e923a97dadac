package dev.bykey.formats.internal.values;

import dev.bykey.formats.internal.Notation;
import dev.bykey.formats.internal.PlainNumbers;
import dev.bykey.formats.internal.TableScan;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.batch.Texts;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.*;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** What a column's values are, and how they rank. Immutable. */
public final class ColumnType implements Serializable {
  private static final long serialVersionUID = 1;

  /** What the values are. */
  public enum Kind {
    NUMBER,
    DATE,
    DATE_TIME,
    TIME,
    TEXT
  }

  public static final ColumnType ISO = new ColumnType(Kind.DATE_TIME);
  public static final ColumnType NUMBERS = new ColumnType(Kind.NUMBER);

  private final Kind kind;

  private ColumnType(Kind kind) {
    this.kind = kind;
  }

  public static ColumnType of(TableScan table, int column, String name) {
    if (table.isNumeric(column)) {
      return NUMBERS;
    }
    String first = table.firstValues(column).get(0);
    try {
      ISO.value(first);
    } catch (IllegalArgumentException e) {
      return new ColumnType(Kind.TEXT);
    }
    return new ColumnType(
        first.indexOf('-') != 4 ? Kind.TIME : first.length() == 10 ? Kind.DATE : Kind.DATE_TIME);
  }

  public Kind kind() {
    return kind;
  }

  public String describe() {
    return kind.name().toLowerCase(java.util.Locale.ROOT);
  }

  public @Nullable String doubt() {
    return null;
  }

  public BigDecimal value(String text) {
    return kind == Kind.NUMBER ? Notation.LIKELY_POINT.parse(text) : seconds(text, true);
  }

  public long value(Texts cells, int row) {
    long number =
        kind == Kind.NUMBER
            ? PlainNumbers.parse(cells.bytes, cells.starts[row], cells.ends[row], '.')
            : Decimal64.NONE;
    return number == Decimal64.NONE ? Decimal64.WIDE : number;
  }

  public long localSeconds(Texts cells, int row) {
    return seconds(cells.get(row), false).setScale(0, RoundingMode.FLOOR).longValue();
  }

  private static BigDecimal seconds(String text, boolean utc) {
    try {
      if (text.indexOf('-') != 4) {
        return BigDecimal.valueOf(LocalTime.parse(text).toNanoOfDay(), 9);
      } else if (text.length() == 10) {
        return BigDecimal.valueOf(LocalDate.parse(text).toEpochDay() * 86_400);
      }
      java.time.temporal.TemporalAccessor parsed =
          java.time.format.DateTimeFormatter.ISO_DATE_TIME.parse(text.replace(' ', 'T'));
      LocalDateTime time = LocalDateTime.from(parsed);
      ZoneOffset offset = parsed.query(java.time.temporal.TemporalQueries.offset());
      return BigDecimal.valueOf(time.toEpochSecond(utc && offset != null ? offset : ZoneOffset.UTC))
          .add(BigDecimal.valueOf(time.getNano(), 9));
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("is not a date or time such as 2026-03-14 09:30:00", e);
    }
  }
}

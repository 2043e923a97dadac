package dev.bykey.formats.internal.write;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.records.Field;
import dev.bykey.formats.internal.records.Getter;
import dev.bykey.internal.util.ByteSink;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** Prints rows as lines of text, in one task. */
abstract class Lines {
  final ByteSink out = new ByteSink(0);

  /** Whether any text has been guarded as a formula. */
  boolean guarded;

  abstract void appendHeader();

  abstract void append(Object row);

  abstract void appendText(String text);

  /** For text that is a value of another type, and has no character that needs care. */
  abstract void appendWord(String word);

  abstract void appendDate(LocalDate date);

  abstract void appendMissing();

  /** Prints a column of a row, without boxing the commonest types. */
  final void appendCell(Field column, Getter getter, Object row) {
    Class<?> type = column.type();
    if (type == int.class || type == long.class) {
      Numerals.append(getter.getLong(row), out);
    } else if (type == double.class) {
      appendDouble(getter.getDouble(row));
    } else {
      Object value = getter.get(row);
      if (value instanceof String text) {
        appendText(text);
      } else {
        appendValue(column, value);
      }
    }
  }

  /** Prints a value that is not nested. */
  void appendValue(Field field, @Nullable Object value) {
    if (value == null) {
      appendMissing();
      return;
    }
    switch (field.kind()) {
      case BYTE, SHORT, INT, LONG -> Numerals.append(((Number) value).longValue(), out);
      case DOUBLE -> appendDouble((Double) value);
      case FLOAT -> appendFloat((Float) value);
      case DECIMAL -> Numerals.append((BigDecimal) value, out);
      case BOOLEAN, BIG_INTEGER -> out.writeLatin1(value.toString());
      case DATE -> appendDate((LocalDate) value);
      case STRING, CHAR, ENUM -> appendText(textOf(value));
      default -> appendWord(textOf(value));
    }
  }

  /** Times are ISO 8601 with their seconds, without which other programs take them for text. */
  static String textOf(Object value) {
    if (value instanceof Enum<?> constant) {
      return constant.name();
    } else if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    } else if (value instanceof LocalDateTime time) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
    } else if (value instanceof OffsetDateTime time) {
      return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
    } else if (value instanceof ZonedDateTime time) {
      return DateTimeFormatter.ISO_ZONED_DATE_TIME.format(time);
    } else if (value instanceof YearMonth month && month.getYear() > 9999) {
      return "+" + month; // Its own parser wants the sign that toString leaves out.
    }
    return value.toString();
  }

  static TableException failure(Field column, IllegalArgumentException cause) {
    return new TableException(
        "cannot write the column "
            + TableException.quote(column.name())
            + ": "
            + cause.getMessage());
  }

  private void appendDouble(double number) {
    if (Double.isFinite(number)) {
      Numerals.append(number, out);
    } else {
      appendWord(Double.toString(number));
    }
  }

  private void appendFloat(float number) {
    if (Float.isFinite(number)) {
      out.writeLatin1(NumberOutput.toString(number, true));
    } else {
      appendWord(Float.toString(number));
    }
  }
}

package dev.bykey.formats.internal.records;

import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.Words;
import dev.bykey.formats.internal.write.FormulaGuard;
import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.batch.Dictionary;
import dev.bykey.internal.data.batch.Texts;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * A column of anything but primitive numbers. Equal cells mostly share one value, unless it is
 * nested and so can be changed.
 */
final class ObjectValues extends ColumnValues {
  private static final long BILLION = 1_000_000_000;

  private final @Nullable Object[] values = new Object[Columns.MOST_ROWS];

  /** For a primitive boolean or char. */
  private final long[] codes = new long[Columns.MOST_ROWS];

  private final boolean guarded;
  private final boolean isString;
  private final RecentValues recent = new RecentValues();
  private @Nullable Dictionary dictionary;
  private @Nullable Object[] byId = {};

  ObjectValues(
      Field field, int column, ColumnReader reader, @Nullable Fault[] faults, boolean guarded) {
    super(field, column, reader, faults);
    this.guarded = guarded;
    isString = field.kind() == Kind.STRING;
  }

  @Override
  Object array() {
    return field.isNullable() ? values : codes;
  }

  @Override
  @Nullable String text(int row) {
    String text = super.text(row);
    return text != null && guarded ? FormulaGuard.remove(text) : text;
  }

  @Override
  void convert(int rows) {
    Words words = reader.words(column);
    Dictionary ids = reader.dictionary(column);
    if (field.kind().isNested()) {
      allByText(rows);
    } else if (field.kind() == Kind.DECIMAL) {
      fromDecimals(reader.plainDecimals(column), rows);
    } else if (words != null && isTimeOfItsKind(words.meaning())) {
      fromTimes(words, rows);
    } else if (ids != null) {
      fromDictionary(ids, rows);
    } else {
      fromTexts(rows);
    }
    for (int row = 0; !field.isNullable() && row < rows; row++) {
      codes[row] =
          values[row] instanceof Character c ? c : Boolean.TRUE.equals(values[row]) ? 1 : 0;
    }
  }

  private void allByText(int rows) {
    for (int row = 0; row < rows; row++) {
      values[row] = byText(row);
    }
  }

  private void fromDecimals(long[] decimals, int rows) {
    for (int row = 0; row < rows; row++) {
      long packed = decimals[row];
      values[row] =
          packed == Decimal64.NONE
              ? byText(row)
              : TextValues.wrap(field, Decimal64.toBigDecimal(packed));
    }
  }

  private boolean isTimeOfItsKind(Words.Meaning meaning) {
    return (meaning == Words.Meaning.DATE && field.kind() == Kind.DATE)
        || (meaning == Words.Meaning.DATE_TIME && field.kind() == Kind.DATE_TIME)
        || (meaning == Words.Meaning.INSTANT && field.kind() == Kind.INSTANT);
  }

  private void fromTimes(Words words, int rows) {
    for (int row = 0; row < rows; row++) {
      int id = words.ids()[row];
      values[row] =
          TextValues.wrap(
              field, id == words.nullId() ? null : time(words.byId()[id], words.ticksPerSecond()));
    }
  }

  private Object time(long word, long perSecond) {
    if (field.kind() == Kind.DATE) {
      return LocalDate.ofEpochDay(word);
    }
    long seconds = Math.floorDiv(word, perSecond);
    int nanos = (int) (Math.floorMod(word, perSecond) * (BILLION / perSecond));
    return field.kind() == Kind.INSTANT
        ? Instant.ofEpochSecond(seconds, nanos)
        : LocalDateTime.ofEpochSecond(seconds, nanos, ZoneOffset.UTC);
  }

  @SuppressWarnings("ReferenceEquality") // A dictionary is known by its identity.
  private void fromDictionary(Dictionary current, int rows) {
    if (current != dictionary) {
      dictionary = current;
      byId = new Object[current.size()];
    }
    for (int row = 0; row < rows; row += ROWS_AT_ONCE) {
      fromIds(current.ids(), row, Math.min(rows, row + ROWS_AT_ONCE));
    }
  }

  private void fromIds(int[] ids, int from, int to) {
    for (int row = from; row < to; row++) {
      Object value = byId[ids[row]];
      if (value == null) {
        value = byText(row);
        byId[ids[row]] = value;
      }
      values[row] = value;
    }
  }

  private void fromTexts(int rows) {
    Texts texts;
    try {
      texts = reader.texts(column);
    } catch (TableException someCell) {
      allByText(rows);
      return;
    }
    boolean shares = recent.isWorthTrying(rows);
    for (int row = 0; row < rows; row += ROWS_AT_ONCE) {
      int end = Math.min(rows, row + ROWS_AT_ONCE);
      if (shares) {
        share(texts, row, end);
      } else {
        make(texts, row, end);
      }
    }
  }

  private void share(Texts texts, int from, int to) {
    for (int row = from; row < to; row++) {
      Object value = recent.find(texts.bytes, texts.starts[row], texts.ends[row]);
      if (value == null) {
        value = make(texts, row);
        recent.add(value);
      }
      values[row] = value;
    }
  }

  private void make(Texts texts, int from, int to) {
    for (int row = from; row < to; row++) {
      values[row] = make(texts, row);
    }
  }

  private @Nullable Object make(Texts texts, int row) {
    return isString && !texts.isEmpty(row) && texts.bytes[texts.starts[row]] != '\''
        ? TextValues.wrap(field, texts.get(row))
        : byText(row);
  }
}

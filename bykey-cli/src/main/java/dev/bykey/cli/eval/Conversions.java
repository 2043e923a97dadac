package dev.bykey.cli.eval;

import static dev.bykey.internal.data.batch.Decimal64.NONE;

import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.values.ColumnType;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.batch.Texts;
import java.util.Locale;

/** Between text and numbers. */
final class Conversions {
  private Conversions() {}

  /** Each text's number or, for dates, its place in time. */
  static Numbers values(Strings operand, ColumnType type, Input input, int column) {
    return new Numbers() {
      @Override
      public long[] of(Selection rows) {
        Texts texts = operand.of(rows);
        for (int i = 0; i < rows.size; i++) {
          int row = rows.rows[i];
          out[row] = texts.isEmpty(row) ? NONE : type.value(texts, row);
          if (out[row] == Decimal64.WIDE) {
            read(texts.get(row), row);
          }
        }
        return out;
      }

      private void read(String text, int row) {
        try {
          set(row, type.value(text));
        } catch (IllegalArgumentException e) {
          throw input.error(column, row, TableException.quote(text) + " " + e.getMessage());
        }
      }
    };
  }

  static Numbers truths(Strings operand, Input input, int column) {
    return new Numbers() {
      @Override
      public long[] of(Selection rows) {
        Texts texts = operand.of(rows);
        for (int i = 0; i < rows.size; i++) {
          int row = rows.rows[i];
          String text = texts.get(row);
          out[row] =
              switch (text.toLowerCase(Locale.ROOT)) {
                case "" -> NONE;
                case "true", "1" -> TRUE;
                case "false", "0" -> FALSE;
                default ->
                    throw input.error(
                        column, row, TableException.quote(text) + " is neither true nor false");
              };
        }
        return out;
      }
    };
  }

  static Strings texts(Numbers operand, Form form) {
    return new Strings() {
      @Override
      public Texts of(Selection rows) {
        long[] values = operand.of(rows);
        for (int i = 0; i < rows.size; i++) {
          int row = rows.rows[i];
          int start = bytes.size();
          Object value = Decimals.result(operand, values[row], row, form);
          if (value instanceof String truth) {
            bytes.writeLatin1(truth);
          } else if (value != null) {
            Decimals.append(value, bytes);
          }
          end(row, start, value == null);
        }
        return finish();
      }
    };
  }
}

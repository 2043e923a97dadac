package dev.bykey.cli.eval;

import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.Texts;
import dev.bykey.internal.util.ByteSink;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Computes a text for each selected row. */
public abstract class Strings {
  private final Texts out = new Texts();
  private final boolean[] nulls = new boolean[Columns.MOST_ROWS];
  final ByteSink bytes = new ByteSink(0);

  /** By row. Null is an empty range. */
  public abstract Texts of(Selection rows);

  /** Whether a row whose range is empty is null. Only a computed text can be empty and not null. */
  boolean isNull(int row) {
    return nulls[row];
  }

  final boolean isNull(Texts texts, int row) {
    return texts.isEmpty(row) && isNull(row);
  }

  /** Gives a row what was written to {@link #bytes} from this place on. */
  final void end(int row, int start, boolean isNull) {
    out.starts[row] = start;
    out.ends[row] = bytes.size();
    nulls[row] = isNull;
  }

  final void set(int row, String text) {
    int start = bytes.size();
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    bytes.write(utf8, 0, utf8.length);
    end(row, start, false);
  }

  /** The rows that were ended. The next batch writes over them. */
  final Texts finish() {
    out.bytes = bytes.array();
    bytes.setSize(0);
    return out;
  }

  /** The same text for all the rows of a batch, which is null if there is none. */
  static Strings constant(Supplier<@Nullable String> source) {
    return new Strings() {
      private @Nullable Texts texts;
      private @Nullable String last;

      @Override
      public Texts of(Selection rows) {
        String text = source.get();
        if (texts == null || !Objects.equals(text, last)) {
          set(0, text == null ? "" : text);
          for (int row = 0; row < Columns.MOST_ROWS; row++) {
            end(row, 0, text == null);
          }
          texts = finish();
          last = text;
        }
        return texts;
      }
    };
  }

  public static Strings column(Input input, int column) {
    return new Strings() {
      @Override
      public Texts of(Selection rows) {
        return input.texts(column);
      }

      @Override
      boolean isNull(int row) {
        return true;
      }
    };
  }
}

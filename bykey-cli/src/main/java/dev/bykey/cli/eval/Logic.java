package dev.bykey.cli.eval;

import static dev.bykey.cli.eval.Numbers.FALSE;
import static dev.bykey.cli.eval.Numbers.TRUE;
import static dev.bykey.internal.data.batch.Decimal64.NONE;

import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.batch.Texts;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * SQL's three-valued logic, and its choices. An operand is computed only for the rows that need it,
 * so a condition can keep a bad cell from being read.
 */
final class Logic {
  private Logic() {}

  /**
   * Of {@code and} if false is decisive, and of {@code or} if true is. Rows follow no pattern, so
   * it has no branch.
   */
  static long join(long left, long right, long decisive) {
    long leftOpen = left ^ decisive;
    long rightOpen = right ^ decisive;
    long undecided = ((leftOpen | -leftOpen) & (rightOpen | -rightOpen)) >> 63;
    long unknown = (left | right) >> 63;
    return (decisive & ~undecided) | (undecided & ((NONE & unknown) | (right & ~unknown)));
  }

  static Numbers chain(List<Numbers> terms, long decisive) {
    return new Numbers() {
      private final Selection open = new Selection();

      @Override
      public long[] of(Selection rows) {
        Arrays.fill(out, decisive ^ TRUE);
        Selection undecided = rows;
        for (Numbers term : terms) {
          long[] truths = term.of(undecided);
          for (int i = 0; i < undecided.size; i++) {
            int row = undecided.rows[i];
            out[row] = join(out[row], truths[row], decisive);
          }
          undecided = open.where(undecided, out, decisive, false);
        }
        return out;
      }
    };
  }

  static Numbers not(Numbers operand) {
    return new Numbers() {
      @Override
      public long[] of(Selection rows) {
        long[] truths = operand.of(rows);
        for (int i = 0; i < rows.size; i++) {
          int row = rows.rows[i];
          out[row] = truths[row] == NONE ? NONE : truths[row] ^ TRUE;
        }
        return out;
      }
    };
  }

  static Numbers isNull(Strings operand) {
    return new Numbers() {
      @Override
      public long[] of(Selection rows) {
        Texts texts = operand.of(rows);
        for (int i = 0; i < rows.size; i++) {
          out[rows.rows[i]] = operand.isNull(texts, rows.rows[i]) ? TRUE : FALSE;
        }
        return out;
      }
    };
  }

  /** {@code if} with a condition and two branches, or with no condition {@code coalesce}. */
  static Numbers chooseNumbers(@Nullable Numbers condition, List<Numbers> branches) {
    return new Numbers() {
      private final Branches choice = new Branches(condition);

      @Override
      public long[] of(Selection rows) {
        for (int index = 0; index < branches.size(); index++) {
          Numbers branch = branches.get(index);
          Selection chosen = choice.rowsOf(index, rows, out);
          long[] values = branch.of(chosen);
          for (int i = 0; i < chosen.size; i++) {
            int row = chosen.rows[i];
            out[row] = values[row];
            if (values[row] == Decimal64.WIDE) {
              set(row, branch.wide(row));
            }
          }
        }
        return out;
      }
    };
  }

  static Strings chooseTexts(@Nullable Numbers condition, List<Strings> branches) {
    return new Strings() {
      private final Branches choice = new Branches(condition);
      private final long[] found = new long[Columns.MOST_ROWS];

      @Override
      public Texts of(Selection rows) {
        for (int index = 0; index < branches.size(); index++) {
          Strings branch = branches.get(index);
          Selection chosen = choice.rowsOf(index, rows, found);
          Texts texts = branch.of(chosen);
          for (int i = 0; i < chosen.size; i++) {
            int row = chosen.rows[i];
            int start = bytes.size();
            bytes.write(texts.bytes, texts.starts[row], texts.ends[row] - texts.starts[row]);
            end(row, start, branch.isNull(texts, row));
            found[row] = isNull(row) ? NONE : TRUE;
          }
        }
        return finish();
      }
    };
  }

  /** Says which rows each branch gets. */
  private static final class Branches {
    private final @Nullable Numbers condition;
    private final Selection chosen = new Selection();
    private long[] truths = {};

    Branches(@Nullable Numbers condition) {
      this.condition = condition;
    }

    Selection rowsOf(int branch, Selection rows, long[] soFar) {
      if (condition == null) {
        return branch == 0 ? rows : chosen.where(rows, soFar, NONE, true);
      }
      truths = branch == 0 ? condition.of(rows) : truths;
      return chosen.where(rows, truths, TRUE, branch == 0);
    }
  }
}

package dev.bykey.internal.exec.fold;

import dev.bykey.function.Function;
import dev.bykey.internal.data.batch.Column;
import dev.bykey.internal.data.batch.Columns;
import dev.bykey.internal.data.batch.ItemCoder;
import dev.bykey.internal.data.codec.Tag;
import dev.bykey.internal.util.ByteSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A fold over what a function makes of each value. */
public final class FieldFold extends Folds {
  private final Function<@Nullable Object, @Nullable Object> field;
  private final BatchFold fold;
  private final Column fields;
  private final ValueColumn column = new ValueColumn();

  public FieldFold(
      Function<@Nullable Object, @Nullable Object> field, BatchFold fold, ItemCoder coder) {
    super(List.of(fold));
    this.field = field;
    this.fold = fold;
    this.fields = new Column(0, new ByteSink(0), coder);
  }

  @Override
  @SuppressWarnings("NullAway") // It cannot see that the function takes null.
  public void add(Columns rows, int[] ids, int from, int to) {
    if (fields.tags.length < ids.length) {
      fields.grow(ids.length);
    }
    for (int row = from; row < to; row++) {
      if (ids[row] >= 0) {
        try {
          set(row, field.call(rows.value(0, row)));
        } catch (Throwable thrown) {
          throw new FoldFailure(ids[row], thrown);
        }
      }
    }
    fold.add(column.over(fields, ids, from, to), ids, from, to);
    fields.clearReferences(to);
  }

  private void set(int row, @Nullable Object value) {
    if (value instanceof Double number) {
      fields.setWord(row, Tag.DOUBLE, Tag.wordOf(number));
    } else if (value instanceof Long number) {
      fields.setWord(row, Tag.LONG, number);
    } else if (value instanceof Integer number) {
      fields.setWord(row, Tag.INT, number);
    } else if (value == null) {
      fields.setWord(row, Tag.NULL, 0);
    } else {
      fields.hold(row, fields.coder.copy(value)); // The function may refill one object.
    }
  }

  @Override
  public @Nullable Object get(int id) {
    return fold.get(id);
  }
}

package dev.bykey.internal.combine;

import dev.bykey.function.Function;
import dev.bykey.function.Function2;
import dev.bykey.internal.block.Run;
import dev.bykey.internal.row.Boxes;
import dev.bykey.internal.row.Column;
import dev.bykey.internal.row.Tag;
import dev.bykey.internal.table.KeyTable;
import dev.bykey.internal.task.Step;
import dev.bykey.internal.task.StepFailure;
import dev.bykey.internal.task.Task;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The only code that calls the three functions. It boxes and unboxes in its own methods, so that
 * each copy is profiled for one pipeline's types and the boxes vanish. A template for {@link
 * HotLoops}.
 */
@SuppressWarnings("NullAway") // It cannot see that these functions take null.
final class FoldLoop extends Combiners {
  private final Function<@Nullable Object, @Nullable Object> createCombiner;
  private final Function2<@Nullable Object, @Nullable Object, @Nullable Object> mergeValue;
  private final @Nullable Function2<@Nullable Object, @Nullable Object, @Nullable Object>
      mergeCombiners;
  private final Step step;
  private final Column keys;
  private final Task task;

  FoldLoop(Folding<@Nullable Object, @Nullable Object> folding, Column keys, Task task) {
    super(task.newCoder(folding.serializer()));
    this.createCombiner = folding.createCombiner();
    this.mergeValue = folding.mergeValue();
    this.mergeCombiners = folding.mergeCombiners();
    this.step = folding.step();
    this.keys = keys;
    this.task = task;
  }

  @Override
  void fold(Column values, int[] entries, int from, int to, Run run) {
    int stamp = stampOf(run.source());
    boolean areCombiners = run.combiners();
    int[] stampOfEntry = stamps;
    Column folds = open;
    int entry = 0;
    try {
      for (int row = from; row < to; row++) {
        entry = entries[row];
        if (entry == KeyTable.ABSENT) {
          continue;
        }
        task.check();
        if (stampOfEntry[entry] == stamp) {
          store(folds, entry, mergeValue.call(combiner(folds, entry), value(values, row)));
          continue;
        }
        if (stampOfEntry[entry] != NO_STAMP) {
          closeFold(entry);
        }
        stampOfEntry[entry] = stamp;
        if (areCombiners) {
          store(folds, entry, combiner(values, row));
        } else {
          store(folds, entry, createCombiner.call(value(values, row)));
        }
      }
    } catch (Throwable thrown) {
      throw failure(thrown, entry);
    }
  }

  @Override
  void closeFolds(int size, int keptStamp) {
    int entry = 0;
    try {
      for (; entry < size; entry++) {
        if (stamps[entry] != keptStamp) {
          task.check();
          closeFold(entry);
        }
      }
    } catch (Throwable thrown) {
      throw failure(thrown, entry);
    }
  }

  private void closeFold(int entry) throws Exception {
    if (merged.tags[entry] == NOTHING) {
      store(merged, entry, combiner(open, entry));
    } else {
      store(
          merged,
          entry,
          Objects.requireNonNull(mergeCombiners)
              .call(combiner(merged, entry), combiner(open, entry)));
    }
  }

  private StepFailure failure(Throwable thrown, int entry) {
    // If the heap is full, this makes room for the message.
    open.clearReferences(stamps.length);
    merged.clearReferences(stamps.length);
    return step.failure(thrown, keys.get(entry));
  }

  // Values and combiners are loaded by separate methods so that their types are profiled apart.

  private static @Nullable Object value(Column column, int cell) {
    byte tag = column.tags[cell];
    long word = column.words[cell];
    if (tag == Tag.LONG) {
      return Boxes.of(word);
    } else if (tag == Tag.INT) {
      return Boxes.of((int) word);
    } else if (tag == Tag.DOUBLE) {
      return Boxes.of(Tag.doubleOf(word));
    }
    return tag == Tag.REFERENCE ? column.references[cell] : column.get(cell);
  }

  private static @Nullable Object combiner(Column column, int cell) {
    byte tag = column.tags[cell];
    if (tag == Tag.REFERENCE) {
      return column.references[cell];
    }
    long word = column.words[cell];
    if (tag == Tag.LONG) {
      return Boxes.of(word);
    } else if (tag == Tag.INT) {
      return Boxes.of((int) word);
    } else if (tag == Tag.DOUBLE) {
      return Boxes.of(Tag.doubleOf(word));
    }
    return column.get(cell);
  }

  private static void store(Column column, int cell, @Nullable Object combiner) {
    if (combiner instanceof Long number) {
      long word = number;
      column.setWord(cell, Tag.LONG, word);
    } else if (combiner instanceof Integer number) {
      int word = number;
      column.setWord(cell, Tag.INT, word);
    } else if (combiner instanceof Double number) {
      long word = Tag.wordOf(number);
      column.setWord(cell, Tag.DOUBLE, word);
    } else if (combiner == null) {
      column.setWord(cell, Tag.NULL, 0);
    } else if (column.tags[cell] != Tag.REFERENCE || column.references[cell] != combiner) {
      column.setReference(cell, combiner);
    }
  }
}

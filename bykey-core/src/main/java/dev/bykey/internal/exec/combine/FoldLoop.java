package dev.bykey.internal.exec.combine;

import dev.bykey.function.Function;
import dev.bykey.function.Function2;
import dev.bykey.internal.data.batch.Batch;
import dev.bykey.internal.data.batch.Boxes;
import dev.bykey.internal.data.batch.Column;
import dev.bykey.internal.data.codec.Tag;
import dev.bykey.internal.exec.hashtable.KeyTable;
import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.exec.task.StepFailure;
import dev.bykey.internal.exec.task.Task;
import dev.bykey.internal.storage.block.Origin;
import org.jspecify.annotations.Nullable;

/**
 * The only code that calls the three functions. It boxes and unboxes in its own methods, so that
 * each copy is profiled for one pipeline's types and the boxes vanish. A template for {@link
 * HotLoops}.
 */
@SuppressWarnings("NullAway") // It cannot see that these functions take null.
final class FoldLoop extends ObjectCombiners {
  private final Function<@Nullable Object, @Nullable Object> createCombiner;
  private final Function2<@Nullable Object, @Nullable Object, @Nullable Object> mergeValue;
  private final @Nullable Function2<@Nullable Object, @Nullable Object, @Nullable Object>
      mergeCombiners;
  private final CallSite site;
  private final Column keys;
  private final Task task;

  FoldLoop(CombineFunctions<@Nullable Object, @Nullable Object> functions, Column keys, Task task) {
    super(task.newCoder(functions.serializer()));
    this.createCombiner = functions.createCombiner();
    this.mergeValue = functions.mergeValue();
    this.mergeCombiners = functions.mergeCombiners();
    this.site = functions.site();
    this.keys = keys;
    this.task = task;
  }

  @Override
  void fold(Batch batch, int[] entries, int from, int to, Origin origin) {
    Column values = batch.values;
    int source = sourceId(origin.source());
    boolean areCombiners = origin.combiners();
    int[] sourceOfEntry = sources;
    byte[] valueTags = values.tags;
    long[] valueWords = values.words;
    byte[] tags = open.tags;
    long[] words = open.words;
    Task running = task;
    int entry = 0;
    try {
      for (int row = from; row < to; row++) {
        entry = entries[row];
        if (entry == KeyTable.ABSENT) {
          continue;
        }
        running.poll();
        if (sourceOfEntry[entry] == source) {
          Object combiner = combiner(tags[entry], words[entry], open, entry);
          Object result =
              mergeValue.call(combiner, value(valueTags[row], valueWords[row], values, row));
          store(result, tags, words, open, entry);
          continue;
        }
        if (sourceOfEntry[entry] != NO_SOURCE) {
          closeFold(entry);
        }
        sourceOfEntry[entry] = source;
        if (areCombiners) {
          store(values.get(row), tags, words, open, entry);
        } else {
          Object result = createCombiner.call(value(valueTags[row], valueWords[row], values, row));
          store(result, tags, words, open, entry);
        }
      }
    } catch (Throwable thrown) {
      throw failure(thrown, entry);
    }
  }

  @Override
  public boolean fold(byte keyTag, long key, byte valueTag, long value) {
    int entry = entryOf(keyTag, key);
    return entry >= 0 && merge(entry, valueTag, value, null);
  }

  @Override
  public boolean fold(Batch batch, @Nullable Object key, @Nullable Object value) {
    int row = batch.size;
    int entry = key != null ? entryOf(key) : entryOf(batch.keys.tags[row], batch.keys.words[row]);
    return entry >= 0 && merge(entry, batch.values.tags[row], batch.values.words[row], value);
  }

  /** Only for input from one source, in which every key in the table has an open fold. */
  private boolean merge(int entry, byte valueTag, long number, @Nullable Object value) {
    Column folds = open;
    byte[] tags = folds.tags;
    long[] words = folds.words;
    try {
      Object combiner = combiner(tags[entry], words[entry], folds, entry);
      Object result =
          mergeValue.call(
              combiner, valueTag == Tag.REFERENCE ? value : value(valueTag, number, folds, entry));
      store(result, tags, words, folds, entry);
    } catch (Throwable thrown) {
      throw failure(thrown, entry);
    }
    return true;
  }

  @Override
  void closeFolds(int size, int keptSource) {
    int entry = 0;
    try {
      for (; entry < size; entry++) {
        if (sources[entry] != keptSource) {
          task.poll();
          closeFold(entry);
        }
      }
    } catch (Throwable thrown) {
      throw failure(thrown, entry);
    }
  }

  private void closeFold(int entry) throws Exception {
    byte openTag = open.tags[entry];
    if (merged.tags[entry] != NOTHING) {
      mergeFolds(entry, openTag, merged.tags, merged.words);
    } else if (openTag == Tag.REFERENCE) {
      merged.setReference(entry, open.references[entry]);
    } else {
      merged.setWord(entry, openTag, open.words[entry]);
    }
  }

  private void mergeFolds(int entry, byte openTag, byte[] tags, long[] words) throws Exception {
    Object earlier = combiner(tags[entry], words[entry], merged, entry);
    Object result = mergeCombiners.call(earlier, combiner(openTag, open.words[entry], open, entry));
    store(result, tags, words, merged, entry);
  }

  private StepFailure failure(Throwable thrown, int entry) {
    // If the heap is full, this makes room for the message.
    open.clearReferences(sources.length);
    merged.clearReferences(sources.length);
    return site.failure(thrown, keys.get(entry));
  }

  // Values and combiners are loaded by separate methods so that their types are profiled apart.

  private static @Nullable Object value(byte tag, long word, Column column, int cell) {
    if (tag == Tag.LONG) {
      return Boxes.of(word);
    } else if (tag == Tag.INT) {
      return Boxes.of((int) word);
    } else if (tag == Tag.DOUBLE) {
      return Boxes.of(Tag.doubleOf(word));
    }
    return tag == Tag.REFERENCE
        ? column.references[cell]
        : tag == Tag.NULL ? null : column.get(cell);
  }

  private static @Nullable Object combiner(byte tag, long word, Column column, int cell) {
    if (tag == Tag.LONG) {
      return Boxes.of(word);
    } else if (tag == Tag.REFERENCE) {
      return column.references[cell];
    } else if (tag == Tag.INT) {
      return Boxes.of((int) word);
    }
    return tag == Tag.DOUBLE ? Boxes.of(Tag.doubleOf(word)) : null;
  }

  private static void store(
      @Nullable Object combiner, byte[] tags, long[] words, Column column, int cell) {
    long word = 0;
    byte tag = Tag.NULL;
    if (combiner instanceof Long number) {
      word = number;
      tag = Tag.LONG;
    } else if (combiner instanceof Integer number) {
      word = number;
      tag = Tag.INT;
    } else if (combiner instanceof Double number) {
      word = Tag.wordOf(number);
      tag = Tag.DOUBLE;
    } else if (combiner != null) {
      storeObject(combiner, column, cell);
      return;
    }
    words[cell] = word;
    tags[cell] = tag;
  }

  private static void storeObject(Object combiner, Column column, int cell) {
    if (column.tags[cell] != Tag.REFERENCE || column.references[cell] != combiner) {
      column.setReference(cell, combiner);
    }
  }
}

package dev.bykey.internal.shuffle;

import dev.bykey.Pair;
import dev.bykey.internal.row.Batch;
import dev.bykey.internal.row.Tag;
import dev.bykey.internal.task.Sink;
import org.jspecify.annotations.Nullable;

/**
 * The end of a fused pipeline. It is small, so that it is inlined and the pair and its boxes are
 * never allocated. A template for {@link HotLoops}.
 */
final class BatchSink implements Sink<@Nullable Object> {
  private final Batcher batcher;
  private final Batch batch;

  BatchSink(Batcher batcher) {
    this.batcher = batcher;
    this.batch = batcher.batch;
  }

  @Override
  public void accept(@Nullable Object element) {
    if (element == null) {
      throw batcher.nullPair();
    }
    // Both are unboxed before anything can trap, since a box that lives across a trap is allocated.
    Object key = ((Pair<?, ?>) element).first();
    Object value = ((Pair<?, ?>) element).second();
    byte keyTag = tagOf(key);
    byte valueTag = tagOf(value);
    add(
        keyTag,
        key instanceof Double number ? Tag.keyWordOf(number) : integerOf(key),
        keyTag == Tag.REFERENCE ? key : null,
        valueTag,
        value instanceof Double number ? Tag.wordOf(number) : integerOf(value),
        valueTag == Tag.REFERENCE ? value : null);
  }

  private void add(
      byte keyTag,
      long keyWord,
      @Nullable Object key,
      byte valueTag,
      long valueWord,
      @Nullable Object value) {
    Shortcut shortcut = batcher.shortcut;
    // The last row always goes into the batch, where the sampler of keys expects it.
    if (--batcher.rowsLeft > 0
        && keyTag != Tag.REFERENCE
        && valueTag != Tag.REFERENCE
        && shortcut != null
        && shortcut.fold(keyTag, keyWord, valueTag, valueWord)) {
      return;
    }
    int row = batch.size;
    if (keyTag == Tag.REFERENCE) {
      batcher.captureKey(row, key);
    } else {
      batch.keys.setWord(row, keyTag, keyWord);
    }
    if (valueTag == Tag.REFERENCE) {
      batcher.captureValue(row, value);
    } else {
      batch.values.setWord(row, valueTag, valueWord);
    }
    batch.size = row + 1;
    if (batcher.rowsLeft == 0) {
      batcher.flushOutOfLine();
    }
  }

  private static byte tagOf(@Nullable Object part) {
    if (part instanceof Long) {
      return Tag.LONG;
    }
    return part instanceof Integer ? Tag.INT : part instanceof Double ? Tag.DOUBLE : Tag.REFERENCE;
  }

  private static long integerOf(@Nullable Object part) {
    return part instanceof Long number ? number : part instanceof Integer number ? number : 0;
  }
}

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
final class BatchSink implements Sink<@Nullable Pair<?, ?>> {
  private final Batcher batcher;
  private final Batch batch;

  BatchSink(Batcher batcher) {
    this.batcher = batcher;
    this.batch = batcher.batch;
  }

  @Override
  public void accept(@Nullable Pair<?, ?> pair) {
    if (pair == null) {
      throw batcher.nullPair();
    }
    // Unbox both before anything that can trap, since a box that lives across a trap is allocated.
    Object key = pair.first();
    byte keyTag = Tag.REFERENCE;
    long keyWord = 0;
    if (key instanceof Long number) {
      keyTag = Tag.LONG;
      keyWord = number;
      key = null;
    } else if (key instanceof Integer number) {
      keyTag = Tag.INT;
      keyWord = number;
      key = null;
    } else if (key instanceof Double number) {
      keyTag = Tag.DOUBLE;
      keyWord = Tag.wordOf(number.isNaN() ? Double.NaN : number);
      key = null;
    }
    Object value = pair.second();
    byte valueTag = Tag.REFERENCE;
    long valueWord = 0;
    if (value instanceof Long number) {
      valueTag = Tag.LONG;
      valueWord = number;
      value = null;
    } else if (value instanceof Integer number) {
      valueTag = Tag.INT;
      valueWord = number;
      value = null;
    } else if (value instanceof Double number) {
      valueTag = Tag.DOUBLE;
      valueWord = Tag.wordOf(number);
      value = null;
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
    if (row + 1 == batcher.rowLimit) {
      batcher.flush();
    }
  }
}

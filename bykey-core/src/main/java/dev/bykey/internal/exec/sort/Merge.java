package dev.bykey.internal.exec.sort;

import dev.bykey.internal.data.batch.ItemCoder;
import dev.bykey.internal.exec.shuffle.Cursor;
import dev.bykey.internal.exec.task.Task;
import dev.bykey.internal.storage.block.Pages;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorted runs as one. Of equal keys, those of the earlier run come first. */
final class Merge extends Cursor {
  private final Cursor[] runs;
  private final @Nullable Object[] keys;
  private final Comparator<@Nullable Object> order;
  private final ItemCoder coder;

  private final boolean[] ended;

  /**
   * A tournament whose leaves are the runs. Each node holds the run that lost there, and node 0 the
   * winner, so a step takes one comparison for each level, where a heap takes two.
   */
  private final int[] tree;

  private boolean started;

  /** There must be at least one run. */
  Merge(List<Pages> sorted, Comparator<@Nullable Object> order, Task task) {
    this.runs = new Cursor[sorted.size()];
    this.keys = new Object[runs.length];
    this.ended = new boolean[runs.length];
    this.tree = new int[runs.length];
    this.order = order;
    this.coder = task.newCoder(null);
    for (int run = 0; run < runs.length; run++) {
      runs[run] = Cursor.over(sorted.get(run), task);
      step(run);
    }
    tree[0] = play(1);
  }

  /** Plays all matches under a node, and gives their winner. */
  private int play(int node) {
    if (node >= runs.length) {
      return node - runs.length;
    }
    int left = play(2 * node);
    int right = play(2 * node + 1);
    boolean leftWins = precedes(left, right);
    tree[node] = leftWins ? right : left;
    return leftWins ? left : right;
  }

  @Override
  public boolean next() {
    int winner = tree[0];
    if (started) {
      step(winner);
      for (int node = (runs.length + winner) / 2; node > 0; node /= 2) {
        int other = tree[node];
        if (precedes(other, winner)) {
          tree[node] = winner;
          winner = other;
        }
      }
      tree[0] = winner;
    }
    started = true;
    bytes = runs[winner].bytes;
    at = runs[winner].at;
    return !ended[winner];
  }

  /** The current record's key, which the caller may keep and change. */
  @Nullable Object key() {
    return keys[tree[0]];
  }

  private void step(int run) {
    Cursor cursor = runs[run];
    ended[run] = !cursor.next();
    keys[run] = ended[run] ? null : coder.read(cursor.bytes, cursor.at);
  }

  private boolean precedes(int left, int right) {
    if (ended[left] || ended[right]) {
      return ended[right];
    }
    int comparison = order.compare(keys[left], keys[right]);
    return comparison < 0 || (comparison == 0 && left < right);
  }
}

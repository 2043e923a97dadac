package dev.bykey.internal.local;

import dev.bykey.internal.block.Block;
import dev.bykey.internal.plan.Shuffle;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** A shuffle's blocks in this process. */
final class ShuffleOutput {
  private static final Supplier<ShuffleOutput> MAKER =
      new Supplier<>() { // A lambda here would add to every program's start-up.
        @Override
        public ShuffleOutput get() {
          return new ShuffleOutput();
        }
      };

  /** Held by the one job that is writing the shuffle. */
  final ReentrantLock writing = new ReentrantLock();

  private volatile List<Block> blocks = List.of();

  static ShuffleOutput of(Shuffle<?> shuffle) {
    return shuffle.attachment().get(ShuffleOutput.class, MAKER);
  }

  void setBlocks(List<List<Block>> byInputPartition) {
    List<Block> all = new ArrayList<>();
    for (List<Block> written : byInputPartition) {
      all.addAll(written);
    }
    blocks = all;
  }

  List<Block> blocks() {
    return blocks;
  }
}

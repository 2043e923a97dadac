package dev.bykey.spark;

import dev.bykey.internal.plan.ChunkStore;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;

/** Chunks as broadcasts, which Spark keeps in memory or on disk until they are unreachable. */
final class BroadcastChunks implements ChunkStore {
  private final JavaSparkContext spark;
  private final List<org.apache.spark.broadcast.Broadcast<byte[]>> chunks = new ArrayList<>();

  BroadcastChunks(JavaSparkContext spark) {
    this.spark = spark;
  }

  /** Spark sends a broadcast in pieces of 4 MB. */
  @Override
  public int chunkBytes() {
    return 3 << 20;
  }

  @Override
  public Chunk add(byte[] bytes) {
    var chunk = spark.broadcast(bytes);
    chunks.add(chunk);
    return chunk::value;
  }

  @Override
  public void keepFor(Object owner) {}

  @Override
  public void discard() {
    chunks.forEach(chunk -> chunk.destroy());
  }
}

package dev.bykey.internal.plan;

import java.io.Serializable;

/** A back end's room for bytes that the driver gives to tasks, in memory or on disk. */
public interface ChunkStore {
  /** Reads a chunk again. On a cluster it travels with the plan. */
  interface Chunk extends Serializable {
    byte[] bytes();
  }

  /** How large a chunk had best be. */
  int chunkBytes();

  Chunk add(byte[] bytes);

  /** Keeps the chunks for as long as the owner is reachable. */
  void keepFor(Object owner);

  /** Frees them now. */
  void discard();
}

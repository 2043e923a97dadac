package dev.bykey.formats.internal.parquet;

import java.io.Serializable;

/**
 * A run of rows, whose values lie together by leaf.
 *
 * @param firstRow how many rows of the file come before
 * @param chunks those of the wanted columns' leaves, column by column
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record RowGroup(long firstRow, long rows, Chunk[] chunks) implements Serializable {
  /**
   * One leaf's pages. Their length is left out, since old writers understate it.
   *
   * @param entries how many values, nulls and empty lists they hold
   */
  record Chunk(long start, long entries, int codec) implements Serializable {}
}

package dev.bykey.internal.exec.combine;

import dev.bykey.internal.data.batch.Column;
import dev.bykey.internal.data.batch.ItemCoder;
import dev.bykey.internal.data.codec.Tag;
import dev.bykey.internal.data.types.Sizes;
import dev.bykey.internal.util.ByteSink;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The combiners of a user's three functions: numbers unboxed, and all else as objects. */
abstract class ObjectCombiners extends Combiners {
  /** In {@link #merged}, the tag of an entry with no earlier source. */
  static final byte NOTHING = 0x3F;

  /** A round trip of a larger result would be a noticeable part of a small job. */
  private static final int MOST_VERIFIED_BYTES = 1 << 14;

  final Column open;
  final Column merged;

  ObjectCombiners(ItemCoder coder) {
    ByteSink unused = new ByteSink(0);
    open = new Column(0, unused, coder);
    merged = new Column(0, unused, coder);
  }

  @Override
  final boolean hasMerged(int entry) {
    return merged.tags[entry] != NOTHING;
  }

  @Override
  final void write(int entry, boolean isOpen, ByteSink out) {
    (isOpen ? open : merged).write(entry, out);
  }

  @Override
  final @Nullable Object result(int entry) {
    return merged.get(entry);
  }

  @Override
  final void verifyResult(int entry) {
    Object result = merged.get(entry);
    Sizes sizes = new Sizes(MOST_VERIFIED_BYTES / 16);
    if (result != null && sizes.of(result) <= MOST_VERIFIED_BYTES && !sizes.wasCutShort()) {
      merged.coder.verifyAgain(result);
    }
  }

  @Override
  final void ensureCapacity(int capacity) {
    int old = sources.length;
    if (old < capacity) {
      sources = Arrays.copyOf(sources, capacity);
      open.grow(capacity);
      merged.grow(capacity);
      Arrays.fill(merged.tags, old, capacity, NOTHING);
    }
  }

  @Override
  final boolean holdsObjects() {
    return open.references.length > 0 || merged.references.length > 0;
  }

  @Override
  final long sizeOf(int entry, Sizes sizes) {
    Object current = referenceAt(open, entry);
    Object earlier = referenceAt(merged, entry);
    return sizes.of(current) + (earlier == current ? 0 : sizes.of(earlier));
  }

  private static @Nullable Object referenceAt(Column column, int cell) {
    return column.tags[cell] == Tag.REFERENCE ? column.references[cell] : null;
  }

  @Override
  final long footprint() {
    return indexFootprint() + 4L * sources.length + open.footprint() + merged.footprint();
  }

  @Override
  final void clear(int size) {
    Arrays.fill(sources, 0, size, NO_SOURCE);
    Arrays.fill(merged.tags, 0, size, NOTHING);
    open.clearReferences(size);
    merged.clearReferences(size);
  }
}

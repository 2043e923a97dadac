package dev.bykey.spark;

import dev.bykey.internal.block.Shipment;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** A shipment's parcels, partition after partition, each with its partition's number. */
final class Parcels implements Iterator<Tuple2<Integer, byte[]>> {
  private final Shipment shipment;
  private final int partitions;
  private int partition;
  private byte @Nullable [] ready;

  Parcels(Shipment shipment, int partitions) {
    this.shipment = shipment;
    this.partitions = partitions;
  }

  @Override
  public boolean hasNext() {
    while (ready == null && partition < partitions) {
      ready = shipment.next();
      if (ready == null) {
        shipment.startPartition(++partition);
      }
    }
    return ready != null;
  }

  @Override
  public Tuple2<Integer, byte[]> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    byte[] parcel = ready;
    ready = null;
    return new Tuple2<>(partition, parcel);
  }

  static Iterator<byte[]> withoutNumbers(Iterator<Tuple2<Integer, byte[]>> parcels) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return parcels.hasNext();
      }

      @Override
      public byte[] next() {
        return parcels.next()._2();
      }
    };
  }
}

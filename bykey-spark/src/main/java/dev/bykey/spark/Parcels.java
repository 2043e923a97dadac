package dev.bykey.spark;

import dev.bykey.internal.block.Shipment;
import dev.bykey.internal.row.Tag;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.spark.SparkConf;
import org.apache.spark.io.ZStdCompressionCodec;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * A shipment's parcels, partition after partition, each under a number that Spark's hash
 * partitioner sends to its partition.
 *
 * <p>Spark compresses a shuffle with LZ4, which finds little in combiners whose keys are short
 * texts: each key comes once, in hash order. These parcels are compressed with Zstandard first.
 * They are marked by adding the number of partitions to their number.
 */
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
    byte[] parcel = Objects.requireNonNull(ready);
    ready = null;
    return shipment.sentCombiners() && Tag.hasBytes(parcel[0])
        ? new Tuple2<>(partitions + partition, compress(parcel))
        : new Tuple2<>(partition, parcel);
  }

  private static byte[] compress(byte[] parcel) {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream(parcel.length / 2);
    try (OutputStream out = Zstandard.CODEC.compressedOutputStream(compressed)) {
      out.write(parcel);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return compressed.toByteArray();
  }

  private static byte[] expand(byte[] compressed) {
    try (InputStream in =
        Zstandard.CODEC.compressedInputStream(new ByteArrayInputStream(compressed))) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class Zstandard {
    static final ZStdCompressionCodec CODEC = new ZStdCompressionCodec(new SparkConf(false));
  }

  /** The parcels of one partition, as the shipment gave them. */
  static Iterator<byte[]> opened(Iterator<Tuple2<Integer, byte[]>> parcels, int partition) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return parcels.hasNext();
      }

      @Override
      public byte[] next() {
        Tuple2<Integer, byte[]> parcel = parcels.next();
        return parcel._1() == partition ? parcel._2() : expand(parcel._2());
      }
    };
  }
}

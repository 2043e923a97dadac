package dev.bykey.bench.peers;

import dev.bykey.bench.data.Checksum;
import dev.bykey.bench.data.Keys;
import dev.bykey.bench.data.Rows;
import dev.bykey.bench.data.Shape;
import dev.bykey.bench.data.SumCount;
import dev.bykey.bench.harness.Engine;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongMaps;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMaps;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2LongMap;
import it.unimi.dsi.fastutil.objects.Object2LongMaps;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2ObjectMap;
import it.unimi.dsi.fastutil.objects.Object2ObjectMaps;
import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import java.util.concurrent.Callable;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** A loop on one thread over a presized fastutil map, with primitives wherever they fit. */
public final class Fastutil implements Engine {
  private record Fold<C>(Supplier<C> create, ObjLongConsumer<C> add, ToLongFunction<C> digest) {}

  @Override
  public Callable<Long> prepare(String name, long count) {
    Shape shape = Shape.parse(name);
    Rows rows = shape.rows(count);
    Shape.KeyType type = shape.keyType();
    return switch (shape.work()) {
      case SUM, ARRAYS ->
          () -> type == Shape.KeyType.LONG ? sumLongs(rows) : sumObjects(rows, type);
      case MEAN -> fold(rows, type, new Fold<>(SumCount::new, SumCount::add, SumCount::digest));
      case GROUP ->
          fold(
              rows,
              type,
              new Fold<LongArrayList>(LongArrayList::new, LongArrayList::add, Fastutil::digest));
    };
  }

  private static <C> Callable<Long> fold(Rows rows, Shape.KeyType type, Fold<C> fold) {
    return () -> type == Shape.KeyType.LONG ? foldLongs(rows, fold) : foldObjects(rows, type, fold);
  }

  private static long sumLongs(Rows rows) {
    Long2LongOpenHashMap sums = new Long2LongOpenHashMap(expectedKeys(rows));
    for (long row = 0; row < rows.count(); row++) {
      sums.addTo(rows.key(row), Rows.value(row));
    }
    long checksum = 0;
    for (Long2LongMap.Entry entry : Long2LongMaps.fastIterable(sums)) {
      checksum += Checksum.term(entry.getLongKey(), entry.getLongValue());
    }
    return checksum;
  }

  private static long sumObjects(Rows rows, Shape.KeyType type) {
    Object2LongOpenHashMap<Object> sums = new Object2LongOpenHashMap<>(expectedKeys(rows));
    for (long row = 0; row < rows.count(); row++) {
      sums.addTo(object(type, rows.key(row)), Rows.value(row));
    }
    long checksum = 0;
    for (Object2LongMap.Entry<Object> entry : Object2LongMaps.fastIterable(sums)) {
      checksum += Checksum.term(Keys.number(entry.getKey()), entry.getLongValue());
    }
    return checksum;
  }

  private static <C> long foldLongs(Rows rows, Fold<C> fold) {
    Long2ObjectMap<C> states = new Long2ObjectOpenHashMap<>(expectedKeys(rows));
    for (long row = 0; row < rows.count(); row++) {
      C state = states.computeIfAbsent(rows.key(row), key -> fold.create.get());
      fold.add.accept(state, Rows.value(row));
    }
    long checksum = 0;
    for (Long2ObjectMap.Entry<C> entry : Long2ObjectMaps.fastIterable(states)) {
      checksum += Checksum.term(entry.getLongKey(), fold.digest.applyAsLong(entry.getValue()));
    }
    return checksum;
  }

  private static <C> long foldObjects(Rows rows, Shape.KeyType type, Fold<C> fold) {
    Object2ObjectMap<Object, C> states = new Object2ObjectOpenHashMap<>(expectedKeys(rows));
    for (long row = 0; row < rows.count(); row++) {
      C state = states.computeIfAbsent(object(type, rows.key(row)), key -> fold.create.get());
      fold.add.accept(state, Rows.value(row));
    }
    long checksum = 0;
    for (Object2ObjectMap.Entry<Object, C> entry : Object2ObjectMaps.fastIterable(states)) {
      checksum +=
          Checksum.term(Keys.number(entry.getKey()), fold.digest.applyAsLong(entry.getValue()));
    }
    return checksum;
  }

  private static long digest(LongArrayList values) {
    SumCount total = new SumCount();
    for (int i = 0; i < values.size(); i++) {
      total.add(values.getLong(i));
    }
    return total.digest();
  }

  private static Object object(Shape.KeyType type, long key) {
    return type == Shape.KeyType.STRING ? Keys.string(key) : Keys.cell(key);
  }

  private static int expectedKeys(Rows rows) {
    return (int) Math.min(rows.keys(), rows.count());
  }
}

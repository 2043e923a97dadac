package dev.bykey.internal.data.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.Pair;
import java.io.ByteArrayOutputStream;
import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Expected sizes are worked out from HotSpot's layout with compressed references. */
@SuppressWarnings({"UnnecessaryStringBuilder", "UnusedVariable"})
class SizesTest {
  private static final int COUNT = 50_000;

  @BeforeAll
  static void lookForCapacityThoughTheHeapIsEmpty() {
    Footprint.seesCapacity = true;
  }

  static final class Node {
    Node next;
    Object payload;
  }

  private static void assertAbout(Object value, long bytes) {
    assertThat(Sizes.estimate(value)).isBetween(bytes / 2, bytes * 2);
  }

  @Test
  void closedClasses() {
    assertThat(Sizes.estimate(null)).isZero();
    assertAbout(new long[COUNT], 8L * COUNT);
    assertAbout("x".repeat(COUNT), COUNT);
    assertAbout(new StringBuilder("€".repeat(COUNT)), 2L * COUNT);
    assertAbout(new BitSet(8 * COUNT), COUNT);
    assertAbout(BigInteger.ONE.shiftLeft(8 * COUNT), COUNT);
    assertAbout(new Pair<>(1000L, 2.0), 24 + 24 + 24);
  }

  @Test
  void aFlatObjectHasTheSizeThatAFullPassFinds() {
    for (Object value :
        List.of(new Pair<>("key", 2.0), new Pair<>(null, "x".repeat(500)), new Node())) {
      assertThat(Sizes.estimate(value)).isEqualTo(Sizes.estimate(value, part -> false));
    }
  }

  @Test
  void collections() {
    List<Long> list = new ArrayList<>();
    Map<Long, byte[]> map = new HashMap<>();
    for (long i = 1000; i < 1000 + COUNT; i++) {
      list.add(i);
      map.put(i, new byte[200]);
    }
    assertAbout(list, (4L + 24) * COUNT);
    assertAbout(new TreeSet<>(list), (40L + 24) * COUNT);
    assertAbout(map, (40L + 24 + 216) * COUNT);
  }

  @Test
  void spareCapacityCounts() {
    int slots = 1 << 16;
    Map<Long, Long> table = new HashMap<>(slots);
    Set<Long> set = new LinkedHashSet<>(slots);
    Map<Long, Long> concurrent = new ConcurrentHashMap<>(slots / 2);
    table.put(1L, 1L);
    set.add(1L);
    concurrent.put(1L, 1L);
    List<Long> emptied = new ArrayList<>(Collections.nCopies(slots, 1L));
    emptied.clear();
    for (Object container :
        List.of(
            new ArrayList<>(slots),
            emptied,
            table,
            set,
            concurrent,
            Collections.synchronizedSet(set),
            new ArrayDeque<>(slots),
            new PriorityQueue<>(slots),
            new ArrayBlockingQueue<>(slots),
            new StringBuilder(4 * slots),
            new StringWriter(4 * slots),
            new BitSet(32 * slots),
            new ByteArrayOutputStream(4 * slots),
            ByteBuffer.allocate(4 * slots),
            IntBuffer.allocate(slots))) {
      Node owner = new Node();
      owner.payload = container;
      assertAbout(container, 4L * slots);
      assertAbout(owner, 4L * slots);
    }
  }

  @Test
  void whatAllItemsShareCountsOnce() {
    List<long[]> table = new ArrayList<>(List.of(new long[COUNT]));
    List<Object> items = new ArrayList<>();
    for (int i = 0; i < COUNT; i++) {
      items.add(new Pair<>(table, null));
    }
    assertAbout(items, (4L + 24 + 8) * COUNT);
  }

  @Test
  void ringsAndGraphs() {
    List<Node> nodes = new ArrayList<>();
    for (int i = 0; i < COUNT; i++) {
      nodes.add(new Node());
    }
    for (int i = 0; i < COUNT; i++) {
      nodes.get(i).next = nodes.get((i + 1) % COUNT);
    }
    assertAbout(nodes.get(0), 24L * COUNT);
    assertAbout(nodes, 28L * COUNT);
    Sizes limited = new Sizes(100);
    assertThat(limited.of(nodes.get(0))).isBetween(24L * 100, 24L * 200);
    assertThat(limited.wasCutShort()).isTrue();
  }
}

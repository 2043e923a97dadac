package dev.bykey.contract;

import static dev.bykey.aggregate.Aggregators.approxCountDistinct;
import static dev.bykey.aggregate.Aggregators.approxQuantile;
import static dev.bykey.aggregate.Aggregators.correlation;
import static dev.bykey.aggregate.Aggregators.count;
import static dev.bykey.aggregate.Aggregators.countDistinct;
import static dev.bykey.aggregate.Aggregators.field;
import static dev.bykey.aggregate.Aggregators.first;
import static dev.bykey.aggregate.Aggregators.last;
import static dev.bykey.aggregate.Aggregators.mean;
import static dev.bykey.aggregate.Aggregators.median;
import static dev.bykey.aggregate.Aggregators.populationVariance;
import static dev.bykey.aggregate.Aggregators.sampleDeviation;
import static dev.bykey.aggregate.Aggregators.set;
import static dev.bykey.aggregate.Aggregators.skipNulls;
import static dev.bykey.aggregate.Aggregators.sumDecimal;
import static dev.bykey.aggregate.Aggregators.sumDouble;
import static dev.bykey.aggregate.Aggregators.sumLong;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.Pair;
import dev.bykey.Quadruple;
import dev.bykey.Triple;
import dev.bykey.aggregate.Aggregation;
import dev.bykey.aggregate.Aggregators;
import dev.bykey.rdd.StatCounter;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What the object files in the test resources hold. Those files are never written again, so these
 * classes and values must stay as they are.
 */
@SuppressWarnings({"HidingField", "JdkObsolete", "JavaUtilDate", "UnnecessaryStringBuilder"})
public final class Saved {
  private Saved() {}

  public enum Size {
    SMALL,
    LARGE {
      @Override
      public String toString() {
        return "large";
      }
    }
  }

  public record Sale(
      String shop, long cents, int count, double rate, Size size, List<String> tags) {}

  public static class Base {
    int shadowed = 1;
  }

  public static final class Plain extends Base {
    int shadowed = 2;
    boolean flag = true;
    byte tiny = -3;
    short small = 300;
    char letter = 'é';
    float ratio = 0.5f;
    transient String cached = "kept";
    Object next;
  }

  public static final class Custom implements Serializable {
    private static final long serialVersionUID = 1;
    transient Object content;

    Custom(Object content) {
      this.content = content;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeObject(content);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      content = in.readObject();
    }
  }

  public static final class Tags extends ArrayList<String> {
    private static final long serialVersionUID = 1;
    transient int uses = 7;
  }

  public static final class Unit {
    public static final Unit METRE = new Unit("m");
    final String symbol;

    Unit(String symbol) {
      this.symbol = symbol;
    }
  }

  public record Ring(List<Object> members) {}

  /** Values whose copies are equal as keys are. */
  public static List<Object> comparable() {
    Map<String, Integer> one = Map.of("a", 1);
    TreeSet<String> reversed = new TreeSet<>(Comparator.reverseOrder());
    reversed.addAll(List.of("a", "b"));
    return Arrays.asList(
        null,
        true,
        false,
        (byte) -1,
        (short) -2,
        '\uffff',
        Integer.MIN_VALUE,
        Long.MIN_VALUE,
        Long.MAX_VALUE,
        -0.0f,
        Double.NaN,
        "",
        "café",
        "日本\ud800",
        "long".repeat(100),
        int.class,
        Sale[].class,
        Size.SMALL,
        Size.LARGE,
        DayOfWeek.MONDAY,
        new byte[] {1, -1},
        new short[] {-2},
        new char[] {'\uffff'},
        new int[] {-4},
        new long[] {5},
        new float[] {6},
        new double[] {7},
        new boolean[] {true, false},
        new String[][] {{"a", null}, {}},
        new Pair<>("k", new Pair<>(1, null)),
        new Triple<>(1, 2L, "3"),
        new Quadruple<>(1, 2, 3, 4),
        new Sale("north", 1250, 3, 0.2, Size.LARGE, List.of("x")),
        new ArrayList<>(List.of(1, 2)),
        new ArrayList<>(List.of(1, 2)).subList(0, 1),
        new LinkedList<>(List.of(1)),
        new HashSet<>(List.of(1)),
        new LinkedHashSet<>(List.of(2, 1)),
        reversed,
        new HashMap<>(one),
        new LinkedHashMap<>(one),
        new TreeMap<>(one),
        new ConcurrentHashMap<>(one),
        List.of(),
        List.of(1),
        List.of(1, 2, 3),
        Set.of(1),
        Set.of(1, 2, 3),
        one,
        Map.of(1, 2, 3, 4),
        Collections.emptyList(),
        Collections.emptySet(),
        Collections.emptyMap(),
        Collections.singleton(null),
        Collections.singletonList(null),
        Collections.singletonMap(1, null),
        Arrays.asList(1, null),
        Map.entry(1, 2),
        new AbstractMap.SimpleEntry<>(1, null),
        Optional.of(1),
        Optional.empty(),
        OptionalInt.of(1),
        OptionalLong.of(2),
        OptionalDouble.of(3),
        OptionalInt.empty(),
        new UUID(1, -2),
        new Date(3),
        BitSet.valueOf(new long[] {5}),
        BigInteger.TEN,
        BigInteger.TEN.pow(30),
        new BigDecimal("1.50"),
        new BigDecimal("-1234567890123456789012.5"),
        Instant.ofEpochSecond(-1, 2),
        Duration.ofMillis(-1),
        LocalDate.of(2025, 3, 14),
        LocalTime.of(1, 2, 3, 4),
        LocalDateTime.of(1960, 1, 2, 3, 4, 5, 6),
        YearMonth.of(2025, 3),
        OffsetDateTime.parse("2025-03-14T09:00+05:30"),
        ZonedDateTime.parse("2024-10-27T02:30+01:00[Europe/Paris]"),
        Period.ofDays(3),
        Locale.FRANCE,
        java.net.URI.create("a:b"),
        EnumSet.of(Size.LARGE),
        new EnumMap<>(Map.of(Size.SMALL, List.of(Period.ZERO))),
        Collections.unmodifiableList(new ArrayList<>(List.of(new Ring(List.of())))));
  }

  /** Values with no {@code equals}, whose text shows their content. */
  public static List<Object> printable() {
    return List.of(
        new ArrayDeque<>(List.of(2, 1)),
        new PriorityQueue<>(List.of(3, 1, 2)),
        new AtomicInteger(1),
        new AtomicLong(2),
        new StringBuilder("sb"),
        new IntSummaryStatistics(2, 1, 3, 4),
        new LongSummaryStatistics(2, 1, 3, 4),
        new StatCounter().merge(1).merge(4));
  }

  /** Objects whose fields and identity matter. */
  public static List<Object> graphs() {
    Plain plain = new Plain();
    plain.next = plain;
    Ring ring = new Ring(new ArrayList<>());
    ring.members().add(ring);
    Custom loop = new Custom(null);
    loop.content = new ArrayList<>(List.of(loop));
    Tags tags = new Tags();
    tags.add("t");
    String text = "long".repeat(100);
    return List.of(
        plain, ring, loop, tags, Unit.METRE, List.of(new Custom(plain), plain, text, text));
  }

  public static void assertGraphs(List<Object> all) {
    Plain plain = (Plain) all.get(0);
    assertThat(plain.next).isSameAs(plain);
    assertThat(
            List.<Object>of(
                ((Base) plain).shadowed,
                plain.shadowed,
                plain.flag,
                plain.tiny,
                plain.small,
                plain.letter,
                plain.ratio,
                plain.cached))
        .containsExactly(1, 2, true, (byte) -3, (short) 300, 'é', 0.5f, "kept");
    assertThat(((Ring) all.get(1)).members().get(0) == all.get(1)).isTrue();
    assertThat(((List<?>) ((Custom) all.get(2)).content).get(0)).isSameAs(all.get(2));
    assertThat(all.get(3)).isEqualTo(List.of("t"));
    assertThat(((Tags) all.get(3)).uses).isEqualTo(7);
    assertThat(all.get(4)).isSameAs(Unit.METRE);
    List<?> shared = (List<?>) all.get(5);
    assertThat(((Custom) shared.get(0)).content).isSameAs(shared.get(1));
    assertThat(shared.get(2)).isSameAs(shared.get(3));
  }

  /** Those whose result is the same when each value is seen twice. */
  public static Aggregation<Long, Object, List<Object>> distinctCounts() {
    return Aggregators.<Long>allOf(
            List.of(
                approxCountDistinct(),
                field((Long n) -> "user" + n, approxCountDistinct()),
                field(
                    (Long n) -> new Sale("s", n % 200, 1, 2, Size.LARGE, List.of()),
                    approxCountDistinct()),
                field((Long n) -> Period.ofDays((int) (n % 5)), approxCountDistinct()),
                field((Long n) -> List.of(n % 9), countDistinct()),
                field((Long n) -> n % 3, set())))
        .untyped();
  }

  public static Aggregation<Long, Object, List<Object>> figures() {
    return Aggregators.<Long>allOf(
            List.of(
                count(),
                sumLong(),
                sumDouble(),
                mean(),
                sampleDeviation(),
                populationVariance(),
                Aggregators.<Long>min(),
                Aggregators.<Long>max(),
                first(),
                last(),
                Aggregators.<Long>top(3),
                median(),
                approxQuantile(0.9),
                correlation((Long n) -> n, (Long n) -> n % 100),
                field((Long n) -> BigDecimal.valueOf(n, 2), sumDecimal()),
                field((Long n) -> n % 500 == 0 ? n : null, skipNulls(Aggregators.<Long>list())),
                field((Long n) -> (Long) null, skipNulls(Aggregators.<Long>mean()))))
        .untyped();
  }
}

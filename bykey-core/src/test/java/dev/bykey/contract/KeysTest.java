package dev.bykey.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.Broadcast;
import dev.bykey.ByKeyException;
import dev.bykey.Pair;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.Rdd;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Keys mean what they say. */
class KeysTest extends BothBudgets {
  enum Colour {
    RED
  }

  record Holder(Object part) {}

  record Caseless(String text) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Caseless that && that.text.strip().equalsIgnoreCase(text.strip());
    }

    @Override
    public int hashCode() {
      return text.strip().toLowerCase(Locale.ROOT).hashCode();
    }
  }

  static final class Anonymous {
    int field = 1;
  }

  private static List<Pair<Object, Integer>> sumOfOneAndTwo(Object first, Object second) {
    return pairs(pair(first, 1), pair(second, 2)).reduceByKey(Integer::sum).collect();
  }

  @Test
  void arraysCompareByContentAtAnyDepth() {
    assertThat(sumOfOneAndTwo(new byte[] {1}, new byte[] {1}))
        .extracting(Pair::second)
        .containsExactly(3);
    assertThat(sumOfOneAndTwo(new String[] {"a"}, new String[] {"a"}))
        .extracting(Pair::second)
        .containsExactly(3);
    assertThat(sumOfOneAndTwo(new Holder(new byte[] {1}), new Holder(new byte[] {1})))
        .extracting(Pair::second)
        .containsExactly(3);
    assertThat(sumOfOneAndTwo(pair(0, new byte[] {1}), pair(0, new byte[] {1})))
        .extracting(Pair::second)
        .containsExactly(3);
    assertThat(sumOfOneAndTwo(new byte[] {1}, new byte[] {2})).hasSize(2);
  }

  @Test
  void mapsFindArrayKeysByContent() {
    Rdd<int[]> cells = ctx.range(5).map(i -> new int[] {(int) (i % 2)});
    Map<int[], Long> counts = cells.countByValue();
    assertThat(counts.get(new int[] {0})).isEqualTo(3);
    assertThat(counts.containsKey(new int[] {2})).isFalse();
    assertThat(cells.map(counts::get).collect()).containsExactly(3L, 2L, 3L, 2L, 3L);

    Broadcast<Map<Holder, Long>> nested = ctx.broadcast(cells.map(Holder::new).countByValue());
    assertThat(cells.map(cell -> nested.value().get(new Holder(cell))).take(2))
        .containsExactly(3L, 2L);

    Map<int[], Double> fractions = Map.of(new int[] {0}, 0.0, new int[] {1}, 1.0);
    assertThat(cells.keyBy(cell -> cell).sampleByKey(false, fractions).count()).isEqualTo(2);
  }

  @Test
  void enumsAndNullAreOrdinaryKeys() {
    assertThat(sumOfOneAndTwo(Colour.RED, Colour.RED)).containsExactly(pair(Colour.RED, 3));
    assertThat(sumOfOneAndTwo(new Holder(Colour.RED), new Holder(Colour.RED)))
        .containsExactly(pair(new Holder(Colour.RED), 3));
    assertThat(sumOfOneAndTwo(null, null)).containsExactly(pair(null, 3));
  }

  @Test
  void keysThatOnlyLookAlikeStayApart() {
    assertThat(sumOfOneAndTwo("Aa", "BB")).hasSize(2);
    assertThat(sumOfOneAndTwo(1, 1L)).hasSize(2);
    assertThat(sumOfOneAndTwo("", null)).hasSize(2);
    assertThat(sumOfOneAndTwo("a", "a\0")).hasSize(2);
    assertThat(sumOfOneAndTwo("\ud800", "?")).hasSize(2);
    assertThat(sumOfOneAndTwo(new BigDecimal("1.0"), new BigDecimal("1.00"))).hasSize(2);
  }

  @Test
  void allNansAreOneKeyAndTheTwoZerosAreTwo() {
    double otherNan = Double.longBitsToDouble(0x7FF8000000000123L);
    assertThat(
            pairs(pair(Double.NaN, 1), pair(otherNan, 1), pair(0.0, 1), pair(-0.0, 1))
                .reduceByKey(Integer::sum)
                .collect())
        .containsExactlyInAnyOrder(pair(Double.NaN, 2), pair(0.0, 1), pair(-0.0, 1));
  }

  @Test
  void ofEqualKeysTheFirstIsReturned() {
    assertThat(sumOfOneAndTwo(new Caseless("Ada"), new Caseless("ADA  ")).toString())
        .isEqualTo("[(Caseless[text=Ada],3)]");
    assertThat(sumOfOneAndTwo(new TreeSet<>(Set.of(1)), Set.of(1)))
        .singleElement()
        .extracting(Pair::first)
        .isInstanceOf(TreeSet.class);
  }

  @Test
  void aKeyClassWithoutEqualsIsRefusedByName() {
    assertThatThrownBy(() -> sumOfOneAndTwo(new Anonymous(), new Anonymous()))
        .isInstanceOf(ByKeyException.class)
        .hasMessageContaining("KeysTest$Anonymous");
    assertThatThrownBy(pairs(pair(new Anonymous(), 1))::collectAsMap)
        .hasMessageContaining("KeysTest$Anonymous");
  }

  @Test
  void numbersAndStringsArePlacedByTheirHashCode() {
    List<Pair<Object, Integer>> rows = new ArrayList<>();
    for (Object key :
        new Object[] {
          -1,
          7,
          -3L,
          1L << 40,
          2.5,
          "spark",
          "",
          "exactly8",
          "seventeen letters",
          "\u00ff".repeat(70),
          "\u4e16\u754c",
          null
        }) {
      rows.add(pair(key, 1));
    }
    List<Boolean> placed =
        ctx.parallelizePairs(rows)
            .reduceByKey(Integer::sum, 7)
            .keys()
            .mapPartitionsWithIndex(
                (index, keys) -> {
                  List<Boolean> right = new ArrayList<>();
                  keys.forEachRemaining(
                      key -> right.add(index == Math.floorMod(Objects.hashCode(key), 7)));
                  return right.iterator();
                },
                false)
            .collect();
    assertThat(placed).hasSize(12).containsOnly(true);
  }

  @Test
  void nullValuesAndCombinersAreOrdinary() {
    PairRdd<String, String> data =
        pairs(pair("k", null), pair("k", "x"), pair("k", null), pair("k", null));
    assertThat(data.reduceByKey((a, b) -> null).collect()).containsExactly(pair("k", null));
    assertThat(data.groupByKey().collect().get(0).second()).containsExactly(null, "x", null, null);
  }
}

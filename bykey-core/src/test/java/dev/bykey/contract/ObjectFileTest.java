package dev.bykey.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.bykey.ByKeyException;
import dev.bykey.Pair;
import dev.bykey.aggregate.Aggregation;
import dev.bykey.function.Function0;
import dev.bykey.internal.data.types.KeyBox;
import dev.bykey.internal.data.types.Keys;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.Rdd;
import dev.bykey.rdd.RddLike;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ObjectFileTest extends BothBudgets {
  @TempDir Path directory;
  private int saves;

  private String save(RddLike<?, ?> dataset) {
    String path = directory.resolve("save" + saves++).toString();
    dataset.saveAsObjectFile(path);
    return path;
  }

  /** The values are made and looked at in tasks, so that only the file carries them. */
  private Rdd<Object> saved(Function0<List<Object>> values) {
    return ctx.objectFile(save(ctx.range(0, 1, 1, 1).flatMap(one -> values.call().iterator())), 1);
  }

  @Test
  void everyKindOfValueComesBack() {
    saved(Saved::comparable)
        .glom()
        .foreach(all -> assertThat(Keys.equal(new ArrayList<>(all), Saved.comparable())).isTrue());
    assertThat(saved(Saved::printable).map(String::valueOf).collect())
        .isEqualTo(Saved.printable().stream().map(String::valueOf).toList());
    saved(Saved::graphs).glom().foreach(Saved::assertGraphs);
  }

  @Test
  void anyCountOfPartitionsGivesAllElementsInOrder() {
    Rdd<Pair<String, Long>> rows = ctx.range(0, 30_000, 1, 2).map(n -> new Pair<>("k" + n, n));
    String path = save(rows);
    List<Pair<String, Long>> expected = rows.collect();
    assertThat(ctx.objectFile(path).collect()).isEqualTo(expected);
    Rdd<Object> seven = ctx.objectFile(path, 7);
    assertThat(seven.collect()).isEqualTo(expected);
    assertThat(seven.glom().map(part -> part.size()).collect())
        .hasSizeBetween(7, 8)
        .allMatch(size -> size > 1000);
    assertThat(ctx.objectFile(path + "," + path).count()).isEqualTo(60_000);
    assertThat(ctx.objectFile(save(ctx.emptyRDD())).collect()).isEmpty();
    assertThatThrownBy(() -> rows.saveAsObjectFile(path)).hasMessageContaining("already exists");
  }

  @Test
  void groupsAreSavedAsLists() {
    String path = save(ctx.range(0, 6, 1, 2).groupBy(n -> n % 2, 1));
    assertThat(ctx.objectFile(path).collect())
        .containsExactlyInAnyOrder(pair(0L, List.of(0L, 2L, 4L)), pair(1L, List.of(1L, 3L, 5L)));
  }

  private PairRdd<Long, Object> day(Aggregation<Long, Object, ?> how, long from, long to) {
    return ctx.range(from, to, 1, 2)
        .mapToPair(n -> new Pair<>(0L, n))
        .combineByKey(how.aggregator(), 1);
  }

  private List<Object> merged(Aggregation<Long, Object, List<Object>> how, long from, long to) {
    return PairRdd.<Long, Object>fromJavaRDD(ctx.objectFile(save(day(how, 0, 3000))))
        .union(day(how, from, to))
        .reduceByKey(how.aggregator().mergeCombiners(), 1)
        .mapValues(how.finisher())
        .first()
        .second();
  }

  @Test
  void twoDaysMergedEqualBothAtOnce() {
    var figures = Saved.figures();
    List<Object> expected = day(figures, 0, 5000).mapValues(figures.finisher()).first().second();
    List<Object> merged = merged(figures, 3000, 5000);
    for (int i = 0; i < expected.size(); i++) {
      if (expected.get(i) instanceof Double number) {
        boolean sketched = i == 12;
        assertThat((Double) merged.get(i)).isCloseTo(number, within(sketched ? 25 : 1e-6));
      } else {
        assertThat(merged.get(i)).isEqualTo(expected.get(i));
      }
    }
  }

  @Test
  void aSketchMergedWithTheSameValuesDoesNotGrow() {
    var counts = Saved.distinctCounts();
    assertThat(merged(counts, 0, 3000))
        .isEqualTo(day(counts, 0, 3000).mapValues(counts.finisher()).first().second());
  }

  record Link(Link next) {}

  @Test
  void deepValuesComeBack() {
    Rdd<Object> chains =
        saved(
            () -> {
              Link chain = null;
              for (int i = 0; i < 50_000; i++) {
                chain = new Link(chain);
              }
              return List.of(chain, new Link(null));
            });
    assertThat(
            chains
                .map(
                    chain -> Stream.iterate((Link) chain, link -> link != null, Link::next).count())
                .collect())
        .containsExactly(50_000L, 1L);
  }

  static final class Forgetful implements Serializable {
    private static final long serialVersionUID = 1;
    transient int number = 7;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Forgetful that && number == that.number;
    }

    @Override
    public int hashCode() {
      return number;
    }
  }

  static final class Cached {
    int number = 3;
    transient Runnable action = () -> {};
  }

  @Test
  void lossySerializationIsBypassedAndUnsavableTransientsAreReset() {
    assertThat(
            saved(() -> List.of(new Forgetful())).map(copy -> ((Forgetful) copy).number).collect())
        .containsExactly(7);
    assertThat(
            saved(() -> List.of(new Cached()))
                .map(copy -> ((Cached) copy).number + " " + ((Cached) copy).action)
                .collect())
        .containsExactly("3 null");
  }

  record Doubling(int number) {
    Doubling {
      number *= 2;
    }
  }

  @Test
  void whatCannotLastIsRefusedByNameAndLeavesNothing() {
    refused(() -> new TreeSet<String>(Comparator.comparing(String::length)), "lambda");
    refused(() -> new Saved.Custom((Runnable & Serializable) () -> {}), "lambda");
    refused(ObjectFileTest::anonymous, "ObjectFileTest$1 in an object file: an anonymous class");
    refused(() -> new StringJoiner(","), "java.util.StringJoiner");
    refused(() -> new KeyBox(1), "internal to bykey");
    refused(() -> new Doubling(1), "changes the saved field 'number'");
    assertThat(directory).isEmptyDirectory();
  }

  private static Object anonymous() {
    return new Object() {};
  }

  private void refused(Function0<Object> value, String message) {
    assertThatThrownBy(() -> saved(() -> List.of(value.call())))
        .isInstanceOf(ByKeyException.class)
        .hasMessageContaining(message);
  }
}

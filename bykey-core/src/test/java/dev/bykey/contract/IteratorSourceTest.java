package dev.bykey.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.ByKeyException;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.Rdd;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IteratorSourceTest extends BothBudgets {
  record Order(long id, List<String> items) {}

  @Test
  void theFirstActionReadsItOnceOnItsOwnThreadAndClosesIt() {
    List<Object> events = new ArrayList<>();
    Rdd<Order> orders =
        ctx.fromStream(
            () -> {
              events.add(Thread.currentThread());
              return LongStream.range(0, 3200)
                  .mapToObj(i -> new Order(i, List.of("x" + i % 7)))
                  .onClose(() -> events.add("closed"));
            });
    PairRdd<String, Long> counts =
        orders
            .mapToPair(order -> pair(order.items().get(0), 1L))
            .reduceByKey(Long::sum)
            .sortByKey();
    assertThat(events).isEmpty();
    assertThat(counts.first()).isEqualTo(pair("x0", 458L));
    assertThat(orders.map(order -> order.id()).collect())
        .isEqualTo(LongStream.range(0, 3200).boxed().toList());
    assertThat(orders.glom().map(part -> part.size()).collect()).hasSize(32).containsOnly(100);
    assertThat(events).containsExactly(Thread.currentThread(), "closed");
  }

  @Test
  void elementsAreCapturedAsTheyCome() {
    int[] reused = {0};
    Rdd<int[]> rows =
        ctx.fromIterator(
            () ->
                IntStream.range(0, 5)
                    .mapToObj(
                        i -> {
                          reused[0] = i;
                          return reused;
                        })
                    .iterator(),
            3);
    assertThat(rows.map(row -> row[0]++).collect()).containsExactly(0, 1, 2, 3, 4);
    assertThat(rows.map(row -> row[0]).collect()).containsExactly(0, 1, 2, 3, 4);
    assertThat(ctx.fromIterator(() -> Arrays.asList("a", null).iterator()).collect())
        .containsExactly("a", null);
    assertThat(ctx.fromStream(Stream::empty).count()).isZero();
  }

  @Test
  void afterAFailureNothingIsKeptAndTheNextActionStartsAgain() {
    int[] closed = {0};
    RuntimeException lost = new IllegalStateException("connection lost");
    Rdd<Long> rows =
        ctx.fromStream(
            () ->
                LongStream.range(0, 2000)
                    .boxed()
                    .peek(
                        i -> {
                          if (i == 1500 && closed[0] == 0) {
                            throw lost;
                          }
                        })
                    .onClose(() -> closed[0]++));
    assertThatThrownBy(rows::count)
        .isInstanceOf(ByKeyException.class)
        .hasMessageContaining("fromStream at")
        .hasCause(lost);
    assertThat(rows.count()).isEqualTo(2000);
    assertThat(closed).containsExactly(2);
  }
}

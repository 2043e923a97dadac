package dev.bykey.rdd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

/** A context's settings. */
class SettingsTest {
  @Test
  void sizesAreReadAsPeopleWriteThem() {
    assertThat(List.of("4096", "64k", "256M", "1.5g", "2 GB", "1GiB"))
        .extracting(MemorySize::parse)
        .containsExactly(4096L, 64L << 10, 256L << 20, 3L << 29, 2L << 30, 1L << 30);
  }

  @Test
  void badSettingsAreRefusedByName() {
    for (String size : List.of("", "lots", "-1m", "1,5g", "256")) {
      assertThatThrownBy(() -> ByKey.builder().memory(size))
          .hasMessageStartingWith("memory must be");
    }
    assertThatThrownBy(() -> ByKey.builder().threads(0)).hasMessageContaining("threads");
    assertThatThrownBy(() -> ByKey.builder().master("local").build())
        .hasMessageContaining("bykey-spark");
  }

  @Test
  void theThreadsPropertyLimitsHowManyTasksRunAtOnce() {
    System.setProperty("bykey.threads", "1");
    try (ByKey ctx = ByKey.create()) {
      assertThat(
              ctx.range(0, 40_000, 1, 64)
                  .mapPartitions(rows -> List.of(Thread.currentThread().getName()).iterator())
                  .collect())
          .containsOnly(Thread.currentThread().getName());
    } finally {
      System.clearProperty("bykey.threads");
    }
  }
}

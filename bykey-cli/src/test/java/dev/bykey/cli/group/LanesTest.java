package dev.bykey.cli.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.formats.PackedDecimal;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class LanesTest {
  @Test
  void numbersThatFitComeBack() {
    long seed = Long.getLong("bykey.seed", 1);
    System.out.println("replay with -Dbykey.seed=" + seed);
    SplittableRandom random = new SplittableRandom(seed);
    int fitted = 0;
    for (int round = 0; round < 20_000; round++) {
      long[] numbers = new long[3];
      for (int i = 0; i < numbers.length; i++) {
        numbers[i] =
            PackedDecimal.of(random.nextLong() >> random.nextInt(28, 64), random.nextInt(23));
      }
      long word = Lanes.of(numbers[0], numbers[1], numbers[2]);
      if (word != PackedDecimal.NONE) {
        fitted++;
        assertThat(new long[] {Lanes.get(word, 0), Lanes.get(word, 1), Lanes.get(word, 2)})
            .isEqualTo(numbers);
      }
    }
    assertThat(fitted).isBetween(1000, 19_000);
  }

  @Test
  void anEmptyCellDoesNotFit() {
    assertThat(Lanes.of(PackedDecimal.NONE, 0, 0)).isEqualTo(PackedDecimal.NONE);
    assertThat(Lanes.of(0, PackedDecimal.NONE, 0)).isEqualTo(PackedDecimal.NONE);
    assertThat(Lanes.of(0, 0, PackedDecimal.NONE)).isEqualTo(PackedDecimal.NONE);
  }

  @Test
  void noLoneNumberLooksLikeSeveral() {
    for (int scale = 0; scale < 32; scale++) {
      long lone = PackedDecimal.of(-12_345, scale);
      assertThat(Lanes.get(lone, 0)).isEqualTo(lone);
    }
  }
}

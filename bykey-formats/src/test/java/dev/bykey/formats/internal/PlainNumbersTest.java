package dev.bykey.formats.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.internal.data.batch.Decimal64;
import java.math.BigDecimal;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class PlainNumbersTest {
  @Test
  void agreesWithBigDecimalWhateverSurroundsTheText() {
    long seed = Long.getLong("bykey.seed", 1);
    System.out.println("replay with -Dbykey.seed=" + seed);
    SplittableRandom random = new SplittableRandom(seed);
    Notation[] notations = Notation.values();
    for (int round = 0; round < 30_000; round++) {
      Notation notation = notations[random.nextInt(notations.length)];
      String text = (random.nextBoolean() ? "-" : "") + text(random, random.nextInt(21));
      byte[] bytes = ("7" + text + text(random, 32)).getBytes(UTF_8);
      String pointed =
          notation.mark == '.' ? text : text.replace('.', '?').replace(notation.mark, '.');
      long expected =
          pointed.matches("-?(\\d+\\.?\\d*|\\.\\d+)")
              ? Decimal64.of(new BigDecimal(pointed))
              : Decimal64.NONE;
      assertThat(PlainNumbers.parse(bytes, 1, 1 + text.getBytes(UTF_8).length, notation.mark))
          .as(text)
          .isEqualTo(expected);
    }
  }

  private static String text(SplittableRandom random, int length) {
    StringBuilder text = new StringBuilder();
    while (text.length() < length) {
      String choices = random.nextInt(8) == 0 ? "...,,,-/: é" : "0123456789";
      text.append(choices.charAt(random.nextInt(choices.length())));
    }
    return text.toString();
  }
}

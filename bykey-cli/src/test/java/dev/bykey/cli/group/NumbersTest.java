package dev.bykey.cli.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.cli.eval.Decimals;
import dev.bykey.formats.PackedDecimal;
import dev.bykey.internal.util.ByteSink;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The arithmetic on packed numbers agrees with BigDecimal's. */
class NumbersTest {
  private SplittableRandom random;

  @BeforeEach
  void seed() {
    long seed = Long.getLong("bykey.seed", 1);
    System.out.println("replay with -Dbykey.seed=" + seed);
    random = new SplittableRandom(seed);
  }

  @Test
  void quotientsAreRoundedOnce() {
    for (int round = 0; round < 20_000; round++) {
      BigDecimal dividend = decimal(25).multiply(decimal(5));
      BigDecimal divisor = decimal(5).abs().add(BigDecimal.ONE);
      assertThat(Decimals.quotient(dividend, divisor))
          .isEqualTo(Double.parseDouble(dividend.divide(divisor, new MathContext(100)).toString()));
      BigDecimal number = decimal(24);
      assertThat(printed(operand(number))).isEqualTo(number.toPlainString());
    }
  }

  @Test
  void comparisonsAndSortKeysGoByValue() {
    for (int round = 0; round < 20_000; round++) {
      BigDecimal left = decimal(3);
      BigDecimal right = round % 5 == 0 ? left.setScale(4) : decimal(3);
      int order = left.compareTo(right);
      assertThat(Integer.signum(Decimals.compare(operand(left), operand(right)))).isEqualTo(order);
      for (boolean descending : new boolean[] {false, true}) {
        SortKey key = new SortKey(0, descending, Map.of());
        ByteSink leftKey = new ByteSink(0);
        ByteSink rightKey = new ByteSink(0);
        key.write("", new int[0], new Object[] {operand(left)}, leftKey);
        key.write("", new int[0], new Object[] {operand(right)}, rightKey);
        assertThat(Integer.signum(leftKey.toLatin1().compareTo(rightKey.toLatin1())))
            .isEqualTo(descending ? -order : order);
      }
    }
  }

  @Test
  void doublesPrintPlainly() {
    assertThat(
            List.of(2.0, -0.0, 12345678.5, 0.0001, Double.parseDouble("2e23"), 1e-9).stream()
                .map(NumbersTest::printed))
        .containsExactly("2", "0", "12345678.5", "0.0001", "2.0E23", "1.0E-9");
  }

  private BigDecimal decimal(int maxScale) {
    return BigDecimal.valueOf(
        random.nextLong() >> random.nextInt(64), random.nextInt(maxScale + 1));
  }

  private static Object operand(BigDecimal number) {
    long packed = PackedDecimal.of(number);
    return packed == PackedDecimal.NONE ? number : (Object) packed;
  }

  private static String printed(Object number) {
    ByteSink text = new ByteSink(0);
    Decimals.append(number, text);
    return text.toLatin1();
  }
}

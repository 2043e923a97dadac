package dev.bykey.formats.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class Utf8CheckTest {
  private static final int[] CHARACTERS = {
    0x7F, 0x80, 0x7FF, 0x800, 0xFFF, 0x1000, 0xD7FF, 0xE000, 0xFFFF, 0x10000, 0x40000, 0x10FFFF
  };
  private static final int[] BYTES = {
    'a', 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xE0, 0xED, 0xF0, 0xF4, 0xF5, 0xFF
  };

  @Test
  void agreesWithTheJdkHoweverTheStreamIsCut() {
    long seed = Long.getLong("bykey.seed", 1);
    System.out.println("replay with -Dbykey.seed=" + seed);
    SplittableRandom random = new SplittableRandom(seed);
    for (int round = 0; round < 10_000; round++) {
      StringBuilder text = new StringBuilder();
      int longestRun = 1 << random.nextInt(11);
      for (int length = random.nextInt(1, 2000); text.length() < length; ) {
        text.append("a".repeat(random.nextInt(longestRun)))
            .appendCodePoint(CHARACTERS[random.nextInt(CHARACTERS.length)]);
      }
      byte[] bytes = text.toString().getBytes(UTF_8);
      int spoilt = random.nextInt(bytes.length);
      while (round % 2 == 0 && spoilt < bytes.length - 1 && bytes[spoilt] >= 0) {
        spoilt++;
      }
      bytes[spoilt] = (byte) BYTES[random.nextInt(BYTES.length)];
      ByteBuffer decoded = ByteBuffer.wrap(bytes);
      boolean invalid =
          UTF_8.newDecoder().decode(decoded, CharBuffer.allocate(bytes.length), true).isError();

      Utf8Check check = new Utf8Check();
      int at = 0;
      while (at < bytes.length && !check.hasFailed()) {
        at = check.check(bytes, at, Math.min(bytes.length, at + random.nextInt(1, 1500)));
      }
      assertThat(check.isWhole()).isEqualTo(!invalid);
      // The JDK stops at the start of the character, and the check at the byte that spoils it.
      assertThat(at).isBetween(decoded.position(), decoded.position() + 3);
    }
  }
}

package dev.bykey.cli.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.formats.internal.write.FormulaGuard;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.rdd.ByKey;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LineWriterTest {
  @ParameterizedTest
  @EnumSource(OutputFormat.class)
  void aKeyIsPrintedAsTheSameResultIs(OutputFormat format) {
    try (ByKey context = ByKey.create()) {
      LineWriter writer = new LineWriter(format, List.of("a"), context.longAccumulator());
      for (char c = 0; c < 256; c++) {
        for (String shape : List.of("", "?", "?a", "a?", "a?1")) {
          String text = shape.replace('?', c);
          String key =
              new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
          ByteSink asKey = new ByteSink(0);
          ByteSink asResult = new ByteSink(0);
          writer.append(key, new int[] {0, key.length()}, new Object[0], asKey);
          writer.append("", new int[0], new Object[] {text}, asResult);
          assertThat(asKey.toLatin1()).isEqualTo(asResult.toLatin1());
        }
      }
    }
  }

  @Test
  void onlyTextThatCouldRunIsGuarded() {
    assertThat(List.of("-5", "+1,5", "-", "+49 30 1234", "+1 (555) 123-4567", "@ann_b.c", "a=1"))
        .noneMatch(FormulaGuard::needsGuard);
    assertThat(
            List.of(
                "=1",
                " =1+1",
                "@SUM(A1)",
                "@a+1",
                "@a|b!c",
                "+49-30-1234",
                "+1 - 2",
                "-(1) ",
                "+1 2+f()",
                "-a"))
        .allMatch(FormulaGuard::needsGuard);
  }
}

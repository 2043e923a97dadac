package dev.bykey.cli.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.formats.CompoundKey;
import dev.bykey.rdd.ByKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LineWriterTest {
  @ParameterizedTest
  @EnumSource(OutputFormat.class)
  void aCompoundKeyIsPrintedAsItsCellsAre(OutputFormat format) {
    List<String> keys = new ArrayList<>(List.of("", "\0", "\0\0"));
    for (char c = 0; c < 256; c++) {
      for (String shape : List.of("?", "?a", "a?", "a?1", "a\0?", "a\0?b", "?\0", "\0?1")) {
        keys.add(shape.replace('?', c));
      }
    }
    try (ByKey context = ByKey.create()) {
      for (String key : keys) {
        List<String> cells = CompoundKey.cells(key);
        List<Object> results = Arrays.asList(null, "=x");
        List<String> names = List.of("a", "b", "c", "d", "e").subList(0, cells.size() + 2);
        LineWriter writer = new LineWriter(format, names, context.longAccumulator());
        StringBuilder whole = new StringBuilder();
        StringBuilder apart = new StringBuilder();
        writer.appendKeyed(key, results, whole);
        writer.append(cells, results, apart);
        assertThat(whole.toString()).isEqualTo(apart.toString());
      }
    }
  }

  @Test
  void onlyTextThatCouldRunIsGuarded() {
    assertThat(List.of("-5", "+1,5", "-", "+49 30 1234", "+1 (555) 123-4567", "@ann_b.c", "a=1"))
        .noneMatch(FormulaText::needsGuard);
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
        .allMatch(FormulaText::needsGuard);
  }
}

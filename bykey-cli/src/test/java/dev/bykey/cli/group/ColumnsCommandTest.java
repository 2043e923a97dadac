package dev.bykey.cli.group;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.cli.group.GroupCommand.Streams;
import dev.bykey.cli.options.Arguments;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class ColumnsCommandTest {
  @Test
  void showsTheLayoutAndEachColumn() {
    assertThat(
            columns("Sales\nk;v;x;x;none\na\u001b;1;;;\nb;2;;;\n").replaceAll("  +", "|").lines())
        .startsWith(
            "standard input: CSV, UTF-8, delimiter ';', header on line 2",
            "column|kind|first values")
        .endsWith(
            "k|text|\"a\\u001b\", \"b\"",
            "v|number|\"1\", \"2\"",
            "x|several have this name",
            "none|empty");
    assertThat(columns("[{\"user\":{\"id\":7}}]"))
        .startsWith("standard input: JSON, UTF-8\n")
        .containsPattern("user.id +number +\"7\"");
    assertThat(columns("")).isEqualTo("standard input: empty\n");
  }

  @Test
  void takesTheInputFlags() {
    assertThat(columns("k,v\na,1\nfooter\n"))
        .contains("bykey: standard input line 3", "--bad-rows skip");
    assertThat(columns("k,v\na,1\nfooter\n", "--bad-rows", "skip")).containsPattern("v +number");
    assertThatThrownBy(() -> columns("", "--delimeter=;"))
        .hasMessageContaining("the nearest is --delimiter");
  }

  private static String columns(String input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Streams streams =
        new Streams(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            StreamKind.PIPE,
            out,
            StreamKind.PIPE,
            new PrintWriter(out, true, UTF_8));
    new ColumnsCommand(Arguments.parse(ColumnsCommand.FLAGS, List.of(arguments)), streams)
        .execute();
    return out.toString(UTF_8);
  }
}

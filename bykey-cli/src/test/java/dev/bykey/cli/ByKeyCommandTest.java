package dev.bykey.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.cli.group.GroupCommand;
import dev.bykey.cli.options.Arguments;
import dev.bykey.cli.options.Flag;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ByKeyCommandTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  private int execute(String line) {
    return new ByKeyCommand(new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8))
        .execute(line.isEmpty() ? new String[0] : line.split(" ", -1));
  }

  @Test
  void everyWayToWriteAValue() {
    String line = "x --by a --by=b=c -b d -b=e -bf - --null -9 --sort= -o - --desc -- --to -b";
    Arguments parsed = Arguments.parse(GroupCommand.FLAGS, List.of(line.split(" ", -1)));

    assertThat(parsed.all(Flag.BY)).containsExactly("a", "b=c", "d", "e", "f");
    assertThat(parsed.text(Flag.NULL)).isEqualTo("-9");
    assertThat(parsed.text(Flag.SORT)).isEmpty();
    assertThat(parsed.text(Flag.OUTPUT)).isEqualTo("-");
    assertThat(parsed.has(Flag.DESC)).isTrue();
    assertThat(parsed.positionals()).containsExactly("x", "-", "--to", "-b");
  }

  @Test
  void leadingFlagsEndAtTheFirstPositional() {
    Arguments parsed =
        Arguments.parseLeading(GroupCommand.FLAGS, List.of("--threads", "2", "J", "--", "-h"));

    assertThat(parsed.number(Flag.THREADS, 9, 0)).isEqualTo(2);
    assertThat(parsed.positionals()).containsExactly("J", "--", "-h");
  }

  @ParameterizedTest
  @CsvSource({
    "'', Commands:",
    "grp, Unknown command grp",
    "help grp, Unknown command grp",
    "run --by k Job.java, Unknown option --by",
    "group --by, --by needs a value",
    "group --by --desc, --by needs a value",
    "group --desc=no, --desc takes no value",
    "group -o a --output b, --output can be given only once",
    "group --limit ten, --limit must be a whole number",
    "group --limit -1, --limit takes a number from 0 up",
    "run --threads 4294967297 Job.java, --threads takes a number from 0 to",
    "group --to xml, '--to takes one of csv, tsv, jsonl, parquet, table'",
  })
  void aUsageErrorNamesItsCause(String line, String cause) {
    assertThat(execute(line)).isEqualTo(2);
    assertThat(err.toString(UTF_8)).startsWith("bykey: ").contains(cause);
    assertThat(out.size()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "--help, Commands:",
    "help, Commands:",
    "help run, Job.java [ARG...]",
    "run -h, 40% of the heap",
    "group x --help, '-d, --delimiter=CHAR'",
    "group -V, on Java",
    "completion, --stray-rows",
    "completion, jsonl",
  })
  void describesItself(String line, String expected) {
    assertThat(execute(line)).isZero();
    assertThat(out.toString(UTF_8)).contains(expected);
  }
}

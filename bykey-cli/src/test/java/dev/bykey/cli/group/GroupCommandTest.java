package dev.bykey.cli.group;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.cli.group.GroupCommand.Streams;
import dev.bykey.cli.options.Arguments;
import dev.bykey.io.InputFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GroupCommandTest {
  private static final String SALES =
      "day,shop,qty,Price (EUR),a-b,a,b\n2024-12-30,N,2,1.50,x,5,1\n2025-01-05,S,1,10,y,6,2\n2025-01-06,S,n/a,0.25,y,7,3\n2025-04-01,S,3,,z,8,0\n";

  private static final String DATA = "k,x,y\nb,0.1,1\na,3,2\nb,0.2,3\n,7,\na,,5\na,1,9\nc,,\n";

  @TempDir Path directory;
  private StreamKind outKind = StreamKind.PIPE;

  private record Run(int status, String out, String err) {}

  @AfterEach
  void forgetEngineFlags() {
    System.clearProperty("bykey.memory");
    System.clearProperty("bykey.threads");
  }

  @Test
  void everyAggregate() {
    assertThat(group(DATA, "-b", "k", "-a", "count(), count(x), sum(x) as total, avg(x), MIN(x)"))
        .isEqualTo(
            "k,count,x_count,total,x_avg,x_min\na,3,2,4,2,1\nb,2,2,0.3,0.15,0.1\nc,1,0,,,\n,1,1,7,7,7\n");
    assertThat(
            group(DATA, "-b", "k", "-a", "median(x), quantile(y, .25), var(y), count_distinct(x)"))
        .startsWith("k,x_median,y_quantile_.25,y_var,x_count_distinct\na,2,3.5,12.33333333333333")
        .endsWith("\nb,0.15,1.5,2,2\nc,,,,0\n,7,,,1\n");
    assertThat(
            group(DATA, "-b", "k", "-a", "first(x), last(x), list(x), top(y, 2)", "--to", "jsonl")
                .lines())
        .contains(
            "{\"k\":\"a\",\"x_first\":\"3\",\"x_last\":\"1\",\"x_list\":[\"3\",\"1\"],\"y_top_2\":[9,5]}",
            "{\"k\":\"c\",\"x_first\":null,\"x_last\":null,\"x_list\":null,\"y_top_2\":null}");
    assertThat(group(DATA, "-a", "max(k), max(y), approx_count_distinct(k), top(k,2)"))
        .endsWith("\nc,9,3,\"[\"\"c\"\",\"\"b\"\"]\"\n");
    assertThat(group("x,y\n1,2\n3,6\n5,\n", "-a", "corr(x,y) as r, stddev(x) as s"))
        .matches("r,s\n(1|0.999999999999999.),2\n");
    assertThat(group("x\n9\n10\n9\n", "-a", "max_text(x)", "-a", "count_distinct(x)"))
        .endsWith("\n9,2\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1g", "1m"})
  void faultsOfOtherTools(String memory) {
    StringBuilder manyGroups = new StringBuilder();
    for (int i = 0; i < 60_000; i++) {
      manyGroups.append("z").append(i).append(",1\n");
    }
    String overflow = "k,v\na,9223372036854775807\n" + manyGroups + "a,1\n";
    assertThat(group(overflow, "-b", "k", "-a", "sum(v)", "--memory", memory))
        .startsWith("k,v_sum\na,9223372036854775808\nz0,1\n")
        .hasLineCount(60_002);
    assertThat(group("zip,v\n01,\n" + manyGroups + "1,\n", "-b", "zip", "--memory", memory))
        .startsWith("zip,count\n01,1\n1,1\nz0,1\n");
    assertFails(2, "no column \"kk\"; its columns are \"k\", \"v\"", "k,v\na,1\n", "-b", "kk");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sum(v)", "max(v) as a, count_distinct(v), median(v)"})
  void eachSkippedRowCountsOnce(String aggregates) {
    for (String text :
        List.of(
            "k,v\na,1\nb\nb,2\nSource: office\n",
            "{\"k\":\"a\",\"v\":1}\n7\n{\"k\":\"b\",\"v\":2}\n{\"k\":")) {
      assertFails(1, "--bad-rows skip", text, "-b", "k", "-a", aggregates);
      Run run = run(text.getBytes(UTF_8), "-b", "k", "-a", aggregates, "--bad-rows", "skip");
      assertThat(run.out).contains("\na,1", "\nb,2").hasLineCount(3);
      assertThat(run.err).isEqualTo("bykey: skipped 2 bad rows");
    }
  }

  @Test
  void nullTextsLeaveKeys() {
    assertThat(
            group(
                "cc,v\nNA,1\nNA,NA\n,5\n,NaN\n",
                "-b",
                "cc",
                "-a",
                "sum(v), count(cc)",
                "--null",
                "NA",
                "--null",
                "NaN"))
        .isEqualTo("cc,v_sum,cc_count\nNA,1,0\n,5,0\n");
  }

  @Test
  void order() {
    String keys = "k,v\n10,1\nb,3\n9,\n,2\n-1.5,3\nB,1\n-10,20\n";
    assertThat(firstColumn(group(keys, "-b", "k"))).isEqualTo("k -10 -1.5 9 10 B b ");
    assertThat(firstColumn(group(keys, "-b", "k", "--desc"))).isEqualTo("k b B 10 9 -1.5 -10 ");
    assertThat(firstColumn(group(keys, "-b", "k", "-a", "avg(v) as m", "--sort", "m", "--desc")))
        .isEqualTo("k -10 -1.5 b  10 B 9");
    assertThat(firstColumn(group(keys, "-b", "k", "--limit", "2"))).isEqualTo("k -10 -1.5");
    assertThat(group(keys, "-b", "k", "--limit", "0")).isEqualTo("k,count\n");
    assertThat(group(keys, "-b", "k", "--limit", "3", "--unsorted")).hasLineCount(4);
    assertThat(group(keys, "-b", "k", "--unsorted").lines())
        .containsExactlyInAnyOrderElementsOf(group(keys, "-b", "k").lines().toList());
  }

  @Test
  void expressionsFilterGroupAndCompute() {
    assertThat(
            group(
                SALES,
                "--where",
                "qty <> 'n/a' and qty > 0",
                "-b",
                "month(day) as m",
                "-a",
                "sum(Price (EUR) * qty) as revenue, sum(b) / sum(a), count(distinct a-b)",
                "--having",
                "revenue > 0"))
        .isEqualTo(
            "m,revenue,sum(b) / sum(a),a-b_count_distinct\n2024-12,3.00,0.2,1\n2025-01,10,0.3333333333333333,1\n");
    assertThat(
            group(
                SALES,
                "-b",
                "year(day), quarter(day), week(day), day(day), hour(day), a - b, file()",
                "--limit=1"))
        .endsWith("\n2024,2024-Q4,2025-W01,2024-12-30,2024-12-30T00,4,standard input,1\n");
    assertThat(
            group(
                SALES,
                "-a",
                "min_by(shop, a), max_by(day, Price (EUR)), max_by(a, a-b), mode(a-b), mode(a), sum(if(qty = 'n/a', 0, qty)), sum(a / b), sum(a > 5)"))
        .endsWith("\nN,2025-01-05,8,y,5,6,10.333333333333334,3\n");
    assertThat(
            group(
                SALES,
                "-b",
                "a > 6 as big",
                "-a",
                "count() as n",
                "--having",
                "big and max(day) >= '2025-04-01'"))
        .isEqualTo("big,n\ntrue,2\n");
    assertThat(group(SALES, "--where", "a < 0", "-a", "count() + 1 as n, coalesce(sum(a), 0) as s"))
        .isEqualTo("n,s\n1,0\n");
    assertThat(group(SALES, "--having", "count > 9")).isEqualTo("count\n");
    assertThat(group("z\n01\n1\n1.0\n", "--where", "z = '01' or z is null"))
        .isEqualTo("count\n1\n");
    assertThat(group("z\n01\n1\n1.0\n", "--where", "z = 1")).isEqualTo("count\n3\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "day(ts) = d|3", "day(d) >= '2025-04-01'|2", "d in ('2025-03-14', 'n/a')|1",
            "d not in ('2025-03-14', 'n/a')|2",
        "hour(t) between '9' and '17'|2", "hour(t) >= 10|2", "ts > '12:00'|is not a date",
            "t > '2025-01-01'|is not a time",
        "t < d|cannot be compared", "hour(ts) >= 9|not a number"
      })
  void datesAndTimesCompareOnlyByValue(String where, String outcome) {
    String data =
        "ts,d,t\n2025-03-14T09:00:00,3/14/2025,9:05\n2025-12-01T23:00:00,12/1/2025,21:00\n2025-04-20T01:00:00,4/20/2025,10:00\n";
    if (outcome.length() == 1) {
      assertThat(group(data, "--where", where)).isEqualTo("count\n" + outcome + "\n");
    } else {
      assertFails(2, outcome, data, "--where", where);
    }
  }

  @Test
  void numbersNeverRankAsText() {
    assertThat(group("k,v\na,9\na,10\na,\n", "-a", "max(coalesce(v, '')) as m"))
        .isEqualTo("m\n10\n");
    assertFails(2, "'none' is not a number", "k,v\na,9\n", "-a", "max(coalesce(v, 'none'))");
    assertThat(
            group(
                "t,v\n" + "name,bob\n".repeat(200) + "n,9\nn,10\n",
                "--where",
                "t = 'n'",
                "-a",
                "max(v)"))
        .endsWith("\n10\n");
    assertThat(group("d\n2025-01-01\n2025-03-14\n", "-a", "top(d, 3)", "--to=jsonl"))
        .contains("[\"2025-03-14\",\"2025-01-01\"]");
  }

  @Test
  void namesThatLookLikeExpressionsAreStillColumns() {
    assertThat(
            group(
                "A,10.4\nB,2\n", "--no-header", "-b", "lower(1) as k", "-a", "sum(round(2)) as s"))
        .isEqualTo("k,s\na,10\nb,2\n");
    assertThat(group("", "-b", "k", "-a", "sum(a-b)", "--sort", "a-b_sum"))
        .isEqualTo("k,a-b_sum\n");
  }

  @Test
  void aNameFarDownAJsonFileIsStillThatColumn() {
    assertThat(group("{\"a\":1}\n".repeat(5000) + "{\"user-id\":7}\n", "-a", "sum(user-id)"))
        .isEqualTo("user-id_sum\n7\n");
  }

  @Test
  void aMistakeInAnExpressionIsShownWithItsPlaceAndTheNearestName() {
    assertFails(
        2,
        "at \"shpo = 'N'\": standard input has no column \"shpo\"",
        SALES,
        "--where",
        "a > 0 and shpo = 'N'");
    assertFails(2, "nearest is \"shop\"", SALES, "--where", "a > 0 and shpo = 'N'");
    assertFails(2, "no function \"mnth\"; did you mean \"month\"", SALES, "-b", "mnth(day)");
    assertFails(
        2, "did you mean \"total\"", SALES, "-a", "sum(a) as total", "--having", "totl > 1");
    assertFails(2, "expected a name or a value at \")\"", SALES, "-a", "sum(a *)");
    assertFails(2, "only in --agg or --having", SALES, "--where", "sum(a) > 1");
    assertFails(2, "put it in an aggregate", SALES, "-a", "qty + 1");
    assertFails(2, "a condition", SALES, "--where", "a + 1");
    assertFails(2, "not a number", SALES, "--where", "month(day) = 3");
    assertFails(2, "'soon' is not a date", SALES, "--where", "day > 'soon'");
    assertFails(1, "line 4, column \"qty\": \"n/a\" is not a number", SALES, "--where", "qty > 0");
    assertFails(1, "\" is not a date", SALES, "-b", "month(shop)");
    for (String deep :
        List.of(
            "(".repeat(50_000) + "a",
            "not ".repeat(50_000) + "a",
            "1" + " + 1".repeat(50_000),
            "abs(".repeat(50_000))) {
      assertFails(2, "limit of 200 levels", SALES, "--where", deep);
    }
    assertThat(group(SALES, "--where", "a = 5" + " or a = 0".repeat(2000))).isEqualTo("count\n1\n");
    assertThat(group(SALES, "--where", "abs(".repeat(190) + "a" + ")".repeat(190) + " = 5"))
        .isEqualTo("count\n1\n");
  }

  @Test
  void noRows() {
    assertThat(group("k,v\n", "-b", "k")).isEqualTo("k,count\n");
    assertThat(group("k,v\n", "-a", "count(), sum(v)")).isEqualTo("count,v_sum\n0,\n");
    assertThat(group("", "-a", "sum(v)")).isEqualTo("v_sum\n\"\"\n");
  }

  @Test
  void filesAreMatchedByColumnName() throws IOException {
    Files.writeString(directory.resolve("1.csv"), "k,v\na,1\n");
    Files.writeString(directory.resolve("2.jsonl"), "{\"v\":2,\"k\":\"a\"}\n");
    Files.write(directory.resolve("3.csv.gz"), gzip("V;K\n4,5;a\n"));
    assertThat(group("v\tk\n10\ta\n", directory + "/*", "-", "-b", "k", "-a", "sum(v), last(v)"))
        .isEqualTo("k,v_sum,v_last\na,17.5,10\n");
    assertThat(run(gzip("k\na\n"), "-b", "k").out).isEqualTo("k,count\na,1\n");
  }

  @Test
  void binaryOrDamagedInputIsRefused() throws IOException {
    Run parquet = run("PAR1\25\4\25\0".getBytes(UTF_8), "--encoding", "ISO-8859-1");
    assertThat(parquet.err).contains("standard input: the file is damaged: it is cut short");
    assertThat(parquet.status).isEqualTo(1);

    byte[] sound = gzip("k\n" + "a\n".repeat(100_000));
    byte[] longer = Arrays.copyOf(sound, sound.length + 9);
    assertThat(run(longer).out).isEqualTo("count\n100000\n");
    longer[longer.length - 1] = 1;
    assertThat(run(longer).err).contains("standard input: the gzip data is");
  }

  @Test
  void inputFlags() {
    assertThat(
            group(
                "junk\na 1\na NA\n",
                "--no-header",
                "--skip",
                "1",
                "-d",
                " ",
                "--null",
                "NA",
                "-b",
                "1",
                "-a",
                "sum(2)"))
        .isEqualTo("1,2_sum\na,1\n");
    assertThat(group("k\tv\n\"a\t1\n", "--no-quotes", "-b", "k"))
        .isEqualTo("k,count\n\"\"\"a\",1\n");
    assertThat(group("k,v\na,\"1,234\"\n", "--decimal", "point", "-a", "sum(v)"))
        .endsWith("\n1234\n");
    assertThat(run("k\né\n".getBytes(UTF_16), "--encoding", "utf-16", "-b", "k").out)
        .isEqualTo("k,count\né,1\n");
    assertThat(
            group("Net (EUR),\"a,b\"\n1,x\n", "-b", "\"a,b\"", "-a", "sum(Net (EUR)) as net sum"))
        .isEqualTo("\"a,b\",net sum\nx,1\n");
  }

  @Test
  void strayRowsAreNeverCountedInSilence() {
    String totalled = "k,v\na,1\nb,2\nTOTAL:,3\n\n";
    String joined = "k,v\na,1\nk,v\nb,2\n";
    assertFails(1, "line 4: the row looks like a total; choose --stray-rows", totalled);
    assertFails(1, "line 3: the row repeats the header; choose --stray-rows", joined);
    assertThat(group(totalled, "-a", "sum(v)", "--stray-rows", "keep")).isEqualTo("v_sum\n6\n");
    assertThat(group(totalled + joined, "-a", "sum(v)", "--stray-rows", "skip"))
        .isEqualTo("v_sum\n6\n");
    assertThat(group("k,v\ntotally,1\nk,2\na,total\n")).isEqualTo("count\n3\n");
    assertFails(1, "line 3: the row looks like a total", "d,k,v\n1,a,1\n,Total,1\n2,b,2\n");
    String sections = "k,v\na,1\nTotal,1\nb,2\n";
    assertFails(1, "line 3: the row looks like a total", sections);
    assertThat(group(sections, "-a", "sum(v)", "--stray-rows", "skip")).isEqualTo("v_sum\n3\n");
    assertFails(1, "line 3: the row looks like a total", "k,v\na,1\nTotal,1\n\nAs of May,\n");
    assertFails(1, "line 3: the row looks like a total", "k,v\na,1\nSub-total,1\nb,2\n");
    assertFails(1, "line 3: the row looks like a total", "k,v\na,1\nSubtotal,1\nb,2\n");
    assertFails(1, "line 2: the row looks like a total", "k,v\nGrand Total,1\na,1\n");
  }

  @Test
  void marksForMissingValuesNeverMakeNumbersCompareAsText() {
    String sparse = "v\n" + "NA\n".repeat(500) + "9\n10\n";
    assertFails(1, "\"NA\" is not a number; if it means no value", sparse, "-a", "max(v)");
    assertThat(group(sparse, "-a", "max(v)", "--null", "NA")).isEqualTo("v_max\n10\n");
    assertThat(group("v\nNA\nEU\n", "-a", "max(v)")).isEqualTo("v_max\nNA\n");
    assertThat(group("v\nNA\n", "-a", "max(v)")).isEqualTo("v_max\nNA\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Jan 1 2000|Apr 1 2005|Jan 1 2000",
        "2014-7-1|2014-10-1|2014-7-1",
        "28.02.18|01.03.18|28.02.18",
        "9:05|10:30|9:05",
        "2025-03-14T12:00:00+05:00|2025-03-14T08:00:00Z|2025-03-14T12:00:00+05:00",
        "12/14/2024|3/1/2025|12/14/2024",
        "(10.00)|(9.00)|-10.00",
        "$75|$199|75",
        "9kg|10kg|9",
        "A10|B09|A10"
      })
  void datesAndAmountsRankAndSortByValue(String less, String greater, String printed) {
    String data = "v,w\n" + greater + ",g\n" + less + ",l\n";
    assertThat(group(data, "-a", "min(v) as v, max_by(w, v) as w"))
        .isEqualTo("v,w\n" + printed + ",g\n");
    assertThat(group(data, "-b", "v")).isEqualTo("v,count\n" + less + ",1\n" + greater + ",1\n");
    assertThat(group(data, "-b", "w", "-a", "first(v) as v", "--sort=v")).startsWith("w,v\nl,");
    assertThat(group(data, "-b", "w", "--where", "v < '" + greater + "'"))
        .isEqualTo("w,count\nl,1\n");
  }

  @Test
  void anOrderThatIsInDoubtNamesTheFlag() {
    String data = "d\n3/4/2025\n4/3/2025\n";
    for (String flag :
        List.of(
            "--agg=max(d)",
            "--by=month(d)",
            "--where=d > '2025-03-15'",
            "--where=d = '2025-03-04'")) {
      assertFails(2, "--date-format", data, flag);
    }
    assertFails(2, "--date-format", data, "-b", "d", "--sort", "d");
    assertThat(group(data, "-b", "d")).hasLineCount(3);
    assertThat(group(data, "-a", "max(d)", "--date-format", "d/M/yyyy")).endsWith("\n3/4/2025\n");
    assertThat(group("v\n$5.50\n\"$1,000.25\"\n\"$2,000\"\n", "-a", "sum(v)"))
        .endsWith("\n3005.75\n");
    assertThat(group("v\n100000000.1\n100000000.2\n100000000.3\n", "-a", "var(v)"))
        .endsWith("\n0.01\n");
  }

  @Test
  void aQuotedEmptyValueInALoneColumnIsARow() {
    assertThat(group("k\na\n\n\"\"\nb\n", "-b", "k")).isEqualTo("k,count\na,1\nb,1\n,1\n");
  }

  @Test
  void theReportNeverReplacesTheOutput() {
    String file = directory.resolve("out.html").toString();
    assertFails(2, "--report and --output both name", DATA, "-o", file, "--report", file);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void namedPipeIsRead() throws Exception {
    String pipe = directory.resolve("pipe").toString();
    assertThat(new ProcessBuilder("mkfifo", pipe).start().waitFor()).isZero();
    Process writer = new ProcessBuilder("sh", "-c", "printf 'k\\na\\n' > \"$0\"", pipe).start();
    try {
      assertThat(group("", pipe, "-b", "k")).isEqualTo("k,count\na,1\n");
    } finally {
      writer.destroy();
    }
  }

  @Test
  void dataErrorsSayWhere() {
    assertFails(
        1,
        "standard input line 3, column \"v\": \"x\\u001b\" is not a number",
        "k,v\na,1\na,x\u001B\n",
        "-a",
        "sum(v)");
    assertFails(1, "line 2002, column \"v\"", "k,v\n" + "a,1\n".repeat(2000) + "a\n");
    assertFails(1, "--delimiter", "1,5;2,5\n", "--no-header");
    assertFails(1, "beyond 1e308", "v\n1e400\n", "-a", "avg(v)");
  }

  @Test
  void usageErrorsSayWhat() {
    assertFails(2, "no function \"mean\"", DATA, "-a", "mean(x)");
    assertFails(2, "expected a comma at \"avg(x)\"", DATA, "-a", "sum(x) avg(x)");
    assertFails(2, "expected a closing bracket", DATA, "-a", "sum(x");
    assertFails(2, "is written top(x, k)", DATA, "-a", "top(x)");
    assertFails(2, "from 0 to 1, not 90", DATA, "-a", "quantile(x, 90)");
    assertFails(2, "two columns named \"k\"", DATA, "-b", "k,k");
    assertFails(2, "columns are k, count", DATA, "-b", "k", "--sort", "x");
    assertFails(2, "No such file: missing.csv", DATA, "missing.csv");
    assertFails(2, "lots", DATA, "--memory", "lots");
  }

  @Test
  void terminalGetsAnAlignedTable() {
    outKind = StreamKind.TERMINAL;
    assertThat(group("k,v\n日本,1.5\n\"a\n\u001B[2J\",100\n", "-b", "k", "-a", "sum(v) as v"))
        .isEqualTo(
            """
            k               v
            ------------  ---
            a\\n\\u001b[2J  100
            日本          1.5
            """);
  }

  @Test
  void formulasAreGuardedInFilesAndKeptInPipes() throws IOException {
    String keys = "k\n=1+1\n-5\n@a()\n-a+1\na;=1\n";
    String kept = "k,count\n-5,1\n-a+1,1\n=1+1,1\n@a(),1\n\"a;=1\",1\n";
    String guarded = "k,count\n-5,1\n'-a+1,1\n'=1+1,1\n'@a(),1\n\"a;=1\",1\n";
    assertThat(group(keys, "-b", "k")).isEqualTo(kept);
    assertThat(group(keys, "-b", "k", "--formulas", "guard")).isEqualTo(guarded);

    Path file = directory.resolve("out.csv");
    assertThat(run(keys.getBytes(UTF_8), "-b", "k", "-o", file.toString()).err)
        .contains("--formulas keep");
    assertThat(file).hasContent(guarded);

    outKind = StreamKind.FILE;
    assertThat(run(keys.getBytes(UTF_8), "-b", "k").out).isEqualTo(guarded);
    assertThat(group(keys, "-b", "k", "--formulas", "keep")).isEqualTo(kept);
    assertThat(group(keys, "-b", "k", "--to", "jsonl")).contains("\"=1+1\"");
  }

  @Test
  void outputFileAppearsWholeOrNotAtAll() throws IOException {
    String file = directory.resolve("out.tsv").toString();
    assertThat(group("k\na\n", "-b", "k", "-o", file)).isEmpty();
    assertFails(1, "not a number", "v\n1\nx\n", "-a", "sum(v)", "-o", file);
    assertFails(2, "one of the input files", "", file, "-o", file);
    assertFails(2, "cannot write", DATA, "-o", directory + "/none/out.csv");
    assertThat(Files.readString(Path.of(file))).isEqualTo("k\tcount\na\t1\n");
    assertThat(directory.toFile().list()).containsExactly("out.tsv");
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.txt", "out.csv.gz", "out.csv.zst"})
  void aFileHasTheTextThatAPipeGets(String name) throws IOException {
    String input =
        "k\n" + String.join("\n", IntStream.range(0, 40_000).mapToObj(Integer::toString).toList());
    Path file = directory.resolve(name);
    for (String flag : List.of("--desc", "--limit=3")) {
      group(input, "-b", "k", flag, "-o", file.toString());
      assertThat(Files.readAllBytes(file)[0] == 'k').isEqualTo(name.endsWith(".txt"));
      try (InputStream in = InputFiles.open(file, 0)) {
        assertThat(in).hasContent(group(input, "-b", "k", flag));
      }
    }
  }

  @Test
  void parquetHasTypedColumns() {
    String file = directory + "/out.parquet";
    group(
        DATA,
        "-b",
        "k",
        "-a",
        "count(), sum(x), avg(x), list(x), top(y, 2), max(k), median(x)",
        "--desc",
        "--limit=3",
        "-o",
        file);
    assertThat(
            group(
                "",
                file,
                "-a",
                "list(k), sum(count), list(x_avg), last(x_list), last(k_max)",
                "--to=jsonl"))
        .isEqualTo(
            "{\"k_list\":[\"c\",\"b\",\"a\"],\"count_sum\":6,\"x_avg_list\":[\"0.15\",\"2\"],\"x_list_last\":\"[\\\"3\\\",\\\"1\\\"]\",\"k_max_last\":\"a\"}\n");
    group("x\n", "-a", "count() as n", "-o", file);
    assertThat(group("", file, "-b", "n")).isEqualTo("n,count\n0,1\n");
  }

  @Test
  void parquetDecimalsGetTheScaleThatTheyNeed() {
    String file = directory + "/out.parquet";
    for (String number : List.of("0." + "1".repeat(30), "1".repeat(38))) {
      group("x\n" + number, "-a", "sum(x) as x", "-o", file);
      assertThat(group("", file, "-a", "sum(x) as x")).isEqualTo("x\n" + number + "\n");
    }
    assertFails(1, "x_sum needs 39 digits", "x\n" + "1".repeat(39), "-a", "sum(x)", "-o", file);
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.xlsx", "out.csv.bz2", "out.parquet.gz", "missing/out.csv"})
  void aFileThatCannotBeWrittenIsRefused(String name) {
    assertFails(2, "cannot write " + directory + "/" + name, DATA, "-o", directory + "/" + name);
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void closedPipeIsQuietButAFullDiskIsNot() {
    OutputStream broken =
        new OutputStream() {
          @Override
          public void write(int unused) throws IOException {
            throw new IOException("no more");
          }
        };
    assertThat(run(DATA.getBytes(UTF_8), broken)).isEqualTo(new Run(0, "", ""));
    outKind = StreamKind.FILE;
    assertThat(run(DATA.getBytes(UTF_8), broken))
        .isEqualTo(new Run(1, "", "bykey: cannot write standard output: no more"));
  }

  private String group(String input, String... arguments) {
    Run run = run(input.getBytes(UTF_8), arguments);
    assertThat(run.err).isEmpty();
    assertThat(run.status).isZero();
    return run.out;
  }

  private void assertFails(int status, String message, String input, String... arguments) {
    Run run = run(input.getBytes(UTF_8), arguments);
    assertThat(run.err).startsWith("bykey: ").contains(message).hasLineCount(1);
    assertThat(run.status).isEqualTo(status);
    assertThat(run.out).isEmpty();
  }

  private Run run(byte[] input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Run run = run(input, out, arguments);
    return new Run(run.status, out.toString(UTF_8), run.err);
  }

  private Run run(byte[] input, OutputStream out, String... arguments) {
    StringWriter err = new StringWriter();
    int status =
        new GroupCommand(
                Arguments.parse(GroupCommand.FLAGS, List.of(arguments)), streams(input, out, err))
            .execute();
    return new Run(status, "", err.toString().strip());
  }

  private Streams streams(byte[] input, OutputStream out, StringWriter err) {
    return new Streams(
        new ByteArrayInputStream(input), StreamKind.PIPE, out, outKind, new PrintWriter(err));
  }

  private static String firstColumn(String csv) {
    List<String> cells = csv.lines().map(line -> line.substring(0, line.indexOf(','))).toList();
    return String.join(" ", cells);
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}

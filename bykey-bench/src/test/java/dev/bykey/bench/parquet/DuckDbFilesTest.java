package dev.bykey.bench.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.formats.TableException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Parquet that DuckDB wrote has the values that DuckDB gives, and damage to it is reported. */
class DuckDbFilesTest {
  /** SQL for a column, from a row number {@code i} and a hash {@code h}, and for its text. */
  private record Column(String name, String value, String text) {}

  private static final String CAST = "%s::VARCHAR";
  private static final String FLOAT = "regexp_replace(%s::VARCHAR, '\\.0$', '')";
  private static final String JSON = "to_json(%s)::VARCHAR";
  private static final String NO_ZEROS = "regexp_replace(%s, '(\\.000)?(000)*$', '')";

  private static final List<Column> NUMBERS =
      List.of(
          new Column("i8", "(h % 200)::INT - 100", CAST),
          new Column("i32", "(h % 4294967296)::BIGINT - 2147483648", CAST),
          new Column("i64", "(h::HUGEINT - 9223372036854775808)::BIGINT", CAST),
          new Column("u32", "(h % 4294967296)::UINTEGER", CAST),
          new Column("u64", "h", CAST),
          new Column("d9", "((h % 2000)::INT / 100 - 10)::DECIMAL(9, 2)", CAST),
          new Column("d18", "(h // 20)::DECIMAL(18, 0)", CAST),
          new Column("d38", "(h >> (i % 64)::UBIGINT)::DECIMAL(34, 0) * -0.0001", CAST),
          new Column("f32", "((h % 100000) / 100)::FLOAT", FLOAT),
          new Column("f64", "(h % 10000000) / 1000 + 1", FLOAT),
          new Column("full", "1 + h / 1e19", FLOAT));

  private static final List<Column> OTHERS =
      List.of(
          new Column("flag", "h % 2 = 0", CAST),
          new Column("few", "['', 'a', 'é😀', ' b '][1 + i % 4]", CAST),
          new Column("many", "repeat('é', i % 90) || h", CAST),
          new Column("mood", "['x', 'y'][1 + i % 2]::ENUM('x', 'y')", CAST),
          new Column("id", "md5(i::VARCHAR)::UUID", CAST),
          new Column("blob", "'a\\xFF\\x00'::BLOB", CAST),
          new Column("day", "DATE '1900-01-01' + (h % 90000)::INT", CAST),
          new Column("clock", "TIME '00:00:00' + to_seconds(i)", CAST),
          new Column(
              "ms",
              "make_timestamp_ms(i * 987654321 - 2000000000000)::TIMESTAMP_MS",
              NO_ZEROS.formatted("strftime(%s, '%%Y-%%m-%%dT%%H:%%M:%%S.%%f')")),
          new Column(
              "ns",
              "make_timestamp_ns(i * 987654321987651 - 2000000000000000000)",
              NO_ZEROS.formatted("strftime(%s, '%%Y-%%m-%%dT%%H:%%M:%%S.%%n')")),
          new Column("span", "INTERVAL '14 months 3 days 4.5 seconds'", "'P14M3DT4.500S'"),
          new Column("list", "[if(x = 2, NULL, x) for x in range(i % 5)]", JSON),
          new Column("lists", "[if(x = 2, NULL, range(x)) for x in range(i % 5)]", JSON),
          new Column("map", "MAP {i: [{'a': 'q\"\\' || chr(10)}], -1: NULL}", JSON),
          new Column(
              "s", "{'t': if(i % 3 = 0, NULL, {'u': nullif(i % 4, 1), 'w': [true]})}", JSON));

  private static final List<Column> PATHS =
      List.of(new Column("s.t.u", "", CAST), new Column("S.T.w", "", JSON));

  @TempDir static Path directory;
  private static Connection duckDb;

  @BeforeAll
  static void makeTable() throws SQLException {
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    StringJoiner columns = new StringJoiner(", ");
    for (Column column : join(NUMBERS, OTHERS)) {
      columns.add(
          "if(i < 3000 AND i % 7 = 3, NULL, " + column.value + ") AS \"" + column.name + "\"");
    }
    run("SET autoinstall_known_extensions = false");
    run(
        "CREATE TABLE t AS SELECT "
            + columns
            + " FROM (SELECT range i, hash(i) h FROM range(5000))");
  }

  @AfterAll
  static void close() throws SQLException {
    duckDb.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "COMPRESSION snappy",
        "COMPRESSION gzip, PARQUET_VERSION v2",
        "COMPRESSION zstd, DICTIONARY_SIZE_LIMIT 10000",
        "COMPRESSION lz4_raw, DICTIONARY_SIZE_LIMIT 0"
      })
  void readsEveryType(String options) throws Exception {
    Path file = write("t", options);
    List<Column> all = join(join(NUMBERS, OTHERS), PATHS);
    List<List<Object>> texts = Cells.read(file, names(all), Cells.TEXT);
    List<List<Object>> decimals =
        Cells.read(file, names(NUMBERS), (r, c, row) -> r.decimal(c, row));
    List<List<Object>> doubles = Cells.read(file, names(NUMBERS), (r, c, row) -> r.doubles(c)[row]);
    for (int i = 0; i < all.size(); i++) {
      String name = all.get(i).name;
      List<String> expected = expected(all.get(i));
      assertThat(texts.get(i)).as(name).hasSameSizeAs(expected);
      for (int row = 0; row < expected.size(); row++) {
        String text = expected.get(row);
        assertThat(texts.get(i).get(row)).as(name).isEqualTo(text);
        if (i < NUMBERS.size()) {
          assertThat(decimals.get(i).get(row))
              .isEqualTo(text == null ? null : new BigDecimal(text));
          assertThat(doubles.get(i).get(row))
              .isEqualTo(Double.valueOf(text == null ? "NaN" : text));
        }
      }
    }
  }

  @Test
  void reportsDamageUnderASmallHeap() throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx64m", "-cp", System.getProperty("java.class.path")));
    command.add(Damage.class.getName());
    command.add(Long.toString(Long.getLong("bykey.seed", 1)));
    command.add(Integer.toString(Integer.getInteger("bykey.flips", 150)));
    command.add(String.join(",", names(join(NUMBERS, OTHERS))));
    for (String options :
        List.of("uncompressed", "uncompressed, PARQUET_VERSION v2", "snappy", "lz4_raw")) {
      command.add(write("(FROM t LIMIT 20)", "COMPRESSION " + options).toString());
    }
    Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
    List<String> output = child.inputReader().lines().toList();
    assertThat(child.waitFor()).as(String.join("\n", output)).isZero();
    assertThat(output).last().asString().matches("refused [1-9]\\d\\d+");
  }

  /** Reads damaged copies of files. Any failure but a {@link TableException} ends it. */
  static final class Damage {
    public static void main(String[] args) throws IOException {
      SplittableRandom random = new SplittableRandom(Long.parseLong(args[0]));
      List<String> columns = List.of(args[2].split(","));
      int refused = 0;
      for (String name : Arrays.copyOfRange(args, 3, args.length)) {
        Path file = Path.of(name);
        byte[] sound = Files.readAllBytes(file);
        for (int left = Integer.parseInt(args[1]); left > 0; left--) {
          byte[] damaged = sound.clone();
          int at = random.nextInt(sound.length - 4);
          if (random.nextInt(4) == 0) {
            Arrays.fill(damaged, at, at + 4, (byte) 0xFF); // Makes a length huge.
          } else {
            damaged[at] ^= (byte) (1 << random.nextInt(8));
          }
          Files.write(file, damaged);
          try {
            Cells.read(file, columns, Cells.TEXT);
            Cells.read(file, columns.subList(0, 11), (r, c, row) -> r.doubles(c)[row]);
          } catch (TableException e) {
            refused++;
          }
        }
      }
      System.out.println("refused " + refused);
    }
  }

  private static List<String> expected(Column column) throws SQLException {
    String name = '"' + column.name.replace(".", "\".\"") + '"';
    List<String> texts = new ArrayList<>();
    try (Statement statement = duckDb.createStatement();
        ResultSet rows =
            statement.executeQuery(
                "SELECT if("
                    + name
                    + " IS NULL, NULL, "
                    + column.text.formatted(name)
                    + ") FROM t")) {
      while (rows.next()) {
        texts.add(rows.getString(1));
      }
    }
    return texts;
  }

  private static Path write(String rows, String options) throws IOException, SQLException {
    Path file = Files.createTempFile(directory, "", ".parquet");
    run("COPY " + rows + " TO '" + file + "' (ROW_GROUP_SIZE 2048, " + options + ")");
    return file;
  }

  private static void run(String sql) throws SQLException {
    try (Statement statement = duckDb.createStatement()) {
      statement.execute(sql);
    }
  }

  private static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }

  private static List<Column> join(List<Column> first, List<Column> second) {
    List<Column> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}

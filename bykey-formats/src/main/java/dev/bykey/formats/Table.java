package dev.bykey.formats;

import dev.bykey.ByKeyException;
import dev.bykey.LongAccumulator;
import dev.bykey.formats.internal.TableScan;
import dev.bykey.formats.internal.records.RecordScan;
import dev.bykey.formats.internal.write.TableWriter;
import dev.bykey.function.Function;
import dev.bykey.function.PairFunction;
import dev.bykey.internal.ApiAccess;
import dev.bykey.io.InputFiles;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.Rdd;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some columns of CSV, TSV or JSON Lines files.
 *
 * <pre>{@code
 * PairRdd<String, BigDecimal> amounts =
 *     Table.open("sales.csv", "region", "amount")
 *         .mapToPair(ctx, row -> new Pair<>(row.text(0), row.decimal(1)));
 * }</pre>
 *
 * <p>Each file has its own format, delimiter, header and decimal marks, found from its first rows,
 * and columns are matched by name. Blank rows, titles above the header and spaces around cells are
 * ignored. A malformed row fails the job with a {@link TableException} among its causes.
 *
 * <p>Files are cut and packed into partitions as by {@code textFile}. A file in gzip or in an
 * encoding such as UTF-16 is never cut.
 *
 * <p>A table holds the rows that its files had when it was opened; see {@link
 * dev.bykey.io.InputFile}.
 */
public final class Table {

  private final List<String> paths;
  private final List<String> columns;
  private final TableOptions options;
  private final @Nullable LongAccumulator skipped;
  private @Nullable TableScan scan;

  /** Whether the paths were taken as local for want of a context. */
  private boolean assumedLocal;

  private Table(List<String> paths, List<String> columns, TableOptions options) {
    this.paths = List.copyOf(paths);
    this.columns = List.copyOf(columns);
    this.options = options;
    skipped = options.badRowCount();
    if (options.badRowFile() != null) {
      throw new IllegalArgumentException(
          "only Table.read lists bad rows; give TableOptions.skipBadRows just the count");
    }
  }

  /**
   * Reads records with the default options; see {@link #read(ByKey, String, Class, TableOptions)}.
   */
  public static <T extends Record> Rdd<T> read(ByKey context, String paths, Class<T> type) {
    return read(context, paths, type, new TableOptions());
  }

  /**
   * A dataset of the files' rows as records, in file order. A component takes the column of its
   * name, whatever the letter case, spaces, hyphens and underscores, or the one that {@link Column}
   * names. An empty cell is null or an empty {@code Optional}. A cell that cannot be converted
   * exactly fails the job with a {@link TableException} among its causes.
   *
   * @param paths as for {@code textFile}: a file, a directory, a glob or a comma list
   * @throws UnknownColumnException if a file lacks the column of a component that is no {@code
   *     Optional}
   * @throws IllegalArgumentException if no column can hold a component
   */
  public static <T extends Record> Rdd<T> read(
      ByKey context, String paths, Class<T> type, TableOptions options) {
    return RecordScan.read(context, List.of(paths), type, options);
  }

  /** Opens files with the default options; see {@link #open(List, List, TableOptions)}. */
  public static Table open(String paths, String... columns) {
    return open(List.of(paths), List.of(columns), new TableOptions());
  }

  /**
   * Reads the first rows of each file and finds the columns in it. If a path has a scheme such as
   * {@code hdfs:}, that waits until {@link #map} or {@link #mapToPair} brings a context.
   *
   * @param paths each as for {@code textFile}: a file, a directory, a glob or a comma list
   * @param columns names in the header, in any letter case, or dotted paths into JSON objects
   * @throws UnknownColumnException if a header lacks a column, or no JSON object has it
   */
  public static Table open(List<String> paths, List<String> columns, TableOptions options) {
    Table table = new Table(paths, columns, options);
    if (!InputFiles.hasScheme(String.join(",", paths))) {
      table.scan = TableScan.open(paths, columns, options);
      table.assumedLocal = true;
    }
    return table;
  }

  /** As {@link #open(ByKey, List, List, TableOptions)}, with the default options. */
  public static Table open(ByKey context, String paths, String... columns) {
    return open(context, List.of(paths), List.of(columns), new TableOptions());
  }

  /**
   * As {@link #open(List, List, TableOptions)}, where the context's {@code textFile} would find the
   * paths: on Spark, one with no scheme is on {@code fs.defaultFS}.
   */
  public static Table open(
      ByKey context, List<String> paths, List<String> columns, TableOptions options) {
    Table table = new Table(paths, columns, options);
    table.scan = TableScan.open(context, paths, columns, options);
    return table;
  }

  /**
   * Writes records with the default options; see {@link #write(Rdd, Class, String, TableOptions)}.
   */
  public static <T extends Record> void write(Rdd<T> rows, Class<T> type, String path) {
    write(rows, type, path, new TableOptions());
  }

  /**
   * Writes records as one file, in the dataset's order. It appears whole or not at all.
   *
   * @param path ends in {@code .parquet}, or in {@code .csv}, {@code .tsv} or {@code .jsonl}, which
   *     {@code .gz} or {@code .zst} may follow. With a {@code /} after that, it names a directory
   *     that gets a file for each partition
   * @throws IllegalArgumentException if the format is unknown, or cannot hold a component
   * @throws TableException if the path exists, unless {@link TableOptions#overwrite} is set
   */
  public static <T extends Record> void write(
      Rdd<T> rows, Class<T> type, String path, TableOptions options) {
    TableWriter.write(rows, type, path, options);
  }

  /** Whether at least half of a column's {@link #firstValues} are numbers. */
  public boolean isNumeric(int column) {
    return scan().isNumeric(column);
  }

  /**
   * The first hundred values in a column. Marks for a missing value, such as {@code NA}, say
   * nothing of the column's type, so one is given only if there is nothing else.
   */
  public List<String> firstValues(int column) {
    return scan().firstValues(column);
  }

  /** A dataset of what the function makes of each row, in file order. */
  public <T extends @Nullable Object> Rdd<T> map(ByKey context, Function<Row, T> function) {
    LongAccumulator count = skipped;
    return scan(context)
        .splits(context)
        .flatMap(splits -> new MappedRows<>(splits, function, count));
  }

  /** A dataset of the key and value that the function makes of each row, in file order. */
  public <K extends @Nullable Object, V extends @Nullable Object> PairRdd<K, V> mapToPair(
      ByKey context, PairFunction<Row, K, V> function) {
    LongAccumulator count = skipped;
    return scan(context)
        .splits(context)
        .flatMapToPair(splits -> new MappedRows<>(splits, function, count));
  }

  private synchronized TableScan scan() {
    if (scan == null) {
      throw new ByKeyException(
          "A path with a scheme needs a context that runs on Spark; pass it to Table.open");
    }
    return scan;
  }

  private synchronized TableScan scan(ByKey context) {
    if (scan == null
        || (assumedLocal && !ApiAccess.get().isLocal(context, String.join(",", paths)))) {
      scan = TableScan.open(context, paths, columns, options);
      assumedLocal = false;
    }
    return scan;
  }
}

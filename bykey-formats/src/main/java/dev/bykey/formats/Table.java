package dev.bykey.formats;

import dev.bykey.formats.internal.TableScan;
import dev.bykey.function.Function;
import dev.bykey.function.PairFunction;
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

  private final TableScan scan;

  private Table(TableScan scan) {
    this.scan = scan;
  }

  /** Opens files with the default options; see {@link #open(List, List, TableOptions)}. */
  public static Table open(String paths, String... columns) {
    return open(List.of(paths), List.of(columns), new TableOptions());
  }

  /**
   * Reads the first rows of each file and finds the columns in it.
   *
   * @param paths each as for {@code textFile}: a file, a directory, a glob or a comma list
   * @param columns names in the header, in any letter case, or dotted paths into JSON objects
   * @throws UnknownColumnException if a header lacks a column, or no JSON object has it
   */
  public static Table open(List<String> paths, List<String> columns, TableOptions options) {
    return new Table(TableScan.open(paths, columns, options));
  }

  /** Whether at least half of a column's {@link #firstValues} are numbers. */
  public boolean isNumeric(int column) {
    return scan.isNumeric(column);
  }

  /**
   * The first hundred values in a column. Marks for a missing value, such as {@code NA}, say
   * nothing of the column's type, so one is given only if there is nothing else.
   */
  public List<String> firstValues(int column) {
    return scan.firstValues(column);
  }

  /** A dataset of what the function makes of each row, in file order. */
  public <T extends @Nullable Object> Rdd<T> map(ByKey context, Function<Row, T> function) {
    return scan.splits(context).flatMap(splits -> new MappedRows<>(splits, function));
  }

  /** A dataset of the key and value that the function makes of each row, in file order. */
  public <K extends @Nullable Object, V extends @Nullable Object> PairRdd<K, V> mapToPair(
      ByKey context, PairFunction<Row, K, V> function) {
    return scan.splits(context).flatMapToPair(splits -> new MappedRows<>(splits, function));
  }
}

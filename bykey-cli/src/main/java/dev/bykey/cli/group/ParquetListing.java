package dev.bykey.cli.group;

import dev.bykey.ByKeyException;
import dev.bykey.Pair;
import dev.bykey.cli.eval.Decimals;
import dev.bykey.cli.eval.Form;
import dev.bykey.cli.query.Output;
import dev.bykey.cli.query.Query;
import dev.bykey.formats.Column;
import dev.bykey.formats.internal.records.Field;
import dev.bykey.formats.internal.records.Kind;
import dev.bykey.formats.internal.write.TableWriter;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.batch.TextKeys;
import dev.bykey.internal.util.ByteSink;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.Rdd;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Orders and cuts the results, and writes them as Parquet. An empty key is null.
 *
 * @param order null to leave the rows as they come
 */
@SuppressWarnings("NullAway") // It cannot yet infer nullable type arguments of generic methods.
record ParquetListing(Query query, @Nullable SortKey order, long limit) {
  private static final int DECIMAL_DIGITS = 38;

  void write(ByKey context, GroupJob job, OutputStream out) throws IOException {
    PairRdd<String, Object> results = job.results();
    int keys = query.keys().size();

    List<Field> columns = columns(job, results);
    Rdd<Object[]> rows;
    SortKey sortKey = order;
    if (sortKey == null || keys == 0) {
      rows = results.map(row -> cells(row, keys, columns));
    } else {
      rows =
          results
              .mapToPair(row -> new Pair<>(sortKeyOf(row, keys, sortKey), row))
              .sortByKey()
              .map(row -> cells(row.second(), keys, columns));
    }
    long most = limit;
    if (most != Listing.NO_LIMIT) {
      rows = rows.zipWithIndex().filter(row -> row.second() < most).keys();
    }
    TableWriter.writeParquet(
        rows, new Field("row", Kind.RECORD, Object[].class, false, columns), out);
  }

  private List<Field> columns(GroupJob job, PairRdd<String, Object> results) {
    List<Field> columns = new ArrayList<>();
    for (Output key : query.keys()) {
      columns.add(field(key.name(), Kind.STRING, 0));
    }
    int[] digits = null;
    for (int i = 0; i < query.results().size(); i++) {
      Output result = query.results().get(i);
      MeasureFolds.Spec spec = job.specOf(result);
      Kind kind =
          spec != null && spec.statistic().isCount()
              ? Kind.LONG
              : kindOf(spec != null ? spec.form() : job.formOf(result));
      int scale = 0;
      if (kind == Kind.DECIMAL) {
        digits =
            digits != null
                ? digits
                : results
                    .values()
                    .aggregate(
                        new int[2 * query.results().size()],
                        ParquetListing::addDigits,
                        ParquetListing::greater);
        scale = scaleFor(result, digits[2 * i], digits[2 * i + 1]);
      }
      columns.add(
          spec != null && spec.isList()
              ? new Field(
                  result.name(),
                  Kind.LIST,
                  List.class,
                  false,
                  List.of(field("element", kind, scale)))
              : field(result.name(), kind, scale));
    }
    return List.copyOf(columns);
  }

  private static Kind kindOf(Form form) {
    return form == Form.EXACT ? Kind.DECIMAL : form == Form.APPROXIMATE ? Kind.DOUBLE : Kind.STRING;
  }

  private static Field field(String name, Kind kind, int scale) {
    Class<?> type =
        switch (kind) {
          case LONG -> Long.class;
          case DOUBLE -> Double.class;
          case DECIMAL -> BigDecimal.class;
          default -> String.class;
        };
    return new Field(name, kind, type, false, List.of(), scale);
  }

  /** The usual scale wherever it will do, so that files from different days have one schema. */
  private static int scaleFor(Output result, int before, int after) {
    if (before + after > DECIMAL_DIGITS) {
      throw new ByKeyException(
          result.name()
              + " needs "
              + before
              + " digits before the point and "
              + after
              + " after it, but Parquet's decimals have "
              + DECIMAL_DIGITS
              + "; write CSV instead");
    }
    return Math.min(Math.max(Column.DEFAULT_SCALE, after), DECIMAL_DIGITS - before);
  }

  /** For each result, the most digits before the point and after it. */
  private static int[] addDigits(int[] digits, Object row) {
    Object[] results = (Object[]) row;
    for (int i = 0; i < results.length; i++) {
      if (results[i] instanceof List<?> items) {
        for (Object item : items) {
          addDigits(digits, 2 * i, item);
        }
      } else {
        addDigits(digits, 2 * i, results[i]);
      }
    }
    return digits;
  }

  private static void addDigits(int[] digits, int at, @Nullable Object value) {
    if (value instanceof Long || value instanceof BigDecimal) {
      BigDecimal number = Decimals.big(value);
      number = number.scale() > digits[at + 1] ? number.stripTrailingZeros() : number;
      digits[at] = Math.max(digits[at], number.precision() - number.scale());
      digits[at + 1] = Math.max(digits[at + 1], number.scale());
    }
  }

  private static int[] greater(int[] left, int[] right) {
    Arrays.setAll(left, i -> Math.max(left[i], right[i]));
    return left;
  }

  private static String sortKeyOf(Pair<String, Object> row, int keys, SortKey order) {
    int[] bounds = new int[2 * keys];
    TextKeys.bounds(row.first(), bounds);
    ByteSink bytes = new ByteSink(row.first().length() + 32);
    order.write(row.first(), bounds, (Object[]) row.second(), bytes);
    return bytes.toLatin1();
  }

  private static Object[] cells(Pair<String, Object> row, int keys, List<Field> columns) {
    Object[] cells = new Object[columns.size()];
    List<String> texts = TextKeys.cells(row.first(), keys);
    for (int i = 0; i < keys; i++) {
      cells[i] = texts.get(i).isEmpty() ? null : texts.get(i);
    }
    for (int i = keys; i < cells.length; i++) {
      cells[i] = cell(columns.get(i), ((Object[]) row.second())[i - keys]);
    }
    return cells;
  }

  private static @Nullable Object cell(Field column, @Nullable Object result) {
    if (result == null) {
      return null;
    }
    return switch (column.kind()) {
      case LONG -> Decimal64.digits((Long) result);
      case DECIMAL -> Decimals.big(result);
      case LIST ->
          ((List<?>) result).stream().map(item -> cell(column.children().get(0), item)).toList();
      default -> result;
    };
  }
}

package dev.bykey.formats.internal;

import dev.bykey.LongAccumulator;
import dev.bykey.formats.TableOptions;
import dev.bykey.formats.UnknownColumnException;
import dev.bykey.formats.internal.json.JsonFields;
import dev.bykey.formats.internal.parquet.ParquetFile;
import dev.bykey.formats.internal.text.Layouts;
import dev.bykey.formats.internal.text.TextFile;
import dev.bykey.formats.internal.values.Amount;
import dev.bykey.formats.internal.values.Conventions;
import dev.bykey.internal.ApiAccess;
import dev.bykey.internal.util.DefaultPartitions.FileSize;
import dev.bykey.io.Volume;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.Rdd;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Some columns of some files, in any format, and their cutting into partitions. */
public final class TableScan {
  private static final int VALUES_FOR_TYPE = 100;
  private static final Set<String> MISSING_MARKS =
      Set.of("na", "n/a", "#n/a", "nan", "null", "none", "nil", "\\n", "-", "--", ".", "?");

  private static final int FILES_FOR_NAMES = 4;

  private final List<TableFile> files;
  private final Conventions conventions;

  private final @Nullable LongAccumulator skipped;

  private TableScan(List<TableFile> files, TableOptions options) {
    skipped = options.badRowCount();
    conventions = new Conventions(files, options.dateFormats());
    this.files = List.copyOf(files);
  }

  /** Finds the columns in each file, as {@code Table.open} describes. */
  public static TableScan open(List<String> paths, List<String> columns, TableOptions options) {
    return open(null, paths, columns, options);
  }

  /** Likewise, where the context finds the paths. With none, they are local. */
  public static TableScan open(
      @Nullable ByKey context, List<String> paths, List<String> columns, TableOptions options) {
    return open(context, paths, WantedColumns.of(columns), options);
  }

  public static TableScan open(
      @Nullable ByKey context, List<String> paths, WantedColumns wanted, TableOptions options) {
    List<TableFile> files = new ArrayList<>();
    List<TextFile> json = new ArrayList<>();
    for (String entry : paths) {
      Volume volume = volume(context, entry);
      List<String> listed = volume.listTable(entry);
      for (String path : listed) {
        WantedColumns columns = wanted.under(options).below(path);
        TableFile file;
        try {
          file = openFile(volume, path, columns, options);
        } catch (UnknownColumnException e) {
          throw paths.size() > 1 || listed.size() > 1 ? wanted.withAdvice(e) : e;
        }
        if (file != null) {
          files.add(
              file.columns().size() < columns.names().size()
                  ? new FilledFile(file, columns)
                  : file);
        }
        if (file instanceof TextFile text && text.json()) {
          json.add(text);
        }
      }
    }
    if (!json.isEmpty()) {
      JsonFields.requireInSomeRow(json, wanted);
    }
    return new TableScan(files, options);
  }

  /** The names of the columns that the first few files seem to have. */
  public static List<String> columnNames(
      @Nullable ByKey context, List<String> paths, TableOptions options) {
    Set<String> names = new LinkedHashSet<>();
    int left = FILES_FOR_NAMES;
    for (int i = 0; i < paths.size() && left > 0; i++) {
      Volume volume = volume(context, paths.get(i));
      for (String path : volume.listTable(paths.get(i))) {
        if (left-- <= 0) {
          break;
        }
        if (isParquet(volume, path, options)) {
          names.addAll(ParquetFile.columnNames(volume, path));
        } else {
          names.addAll(Layouts.columnNames(volume, path, options));
        }
        names.addAll(DirectoryColumns.of(path).keySet());
      }
    }
    return List.copyOf(names);
  }

  private static Volume volume(@Nullable ByKey context, String entry) {
    return context == null ? Volume.local() : ApiAccess.get().volume(context, entry);
  }

  private static boolean isParquet(Volume volume, String path, TableOptions options) {
    return options.format() == TableOptions.Format.PARQUET
        || (options.format() == null && ParquetFile.isParquet(volume, path));
  }

  /** Chooses a file's format. Returns null for a file that has only blank lines. */
  private static @Nullable TableFile openFile(
      Volume volume, String path, WantedColumns columns, TableOptions options) {
    if (isParquet(volume, path, options)) {
      return ParquetFile.open(volume, path, columns, options.nullTexts());
    }
    return Layouts.of(volume, path, options, columns);
  }

  public Conventions conventions() {
    return conventions;
  }

  public List<TableFile> files() {
    return files;
  }

  /** Whether at least half of a column's {@link #firstValues} are numbers. */
  public boolean isNumeric(int column) {
    List<String> values = firstValues(column);
    int numbers = 0;
    for (String value : values) {
      numbers += Notation.isNumber(value) || Amount.of(value) != null ? 1 : 0;
    }
    return 2 * numbers >= values.size();
  }

  /**
   * The first hundred values in a column. Marks for a missing value, such as {@code NA}, say
   * nothing of the column's type, so one is given only if there is nothing else.
   */
  public List<String> firstValues(int column) {
    return firstValues(files, column);
  }

  public static List<String> firstValues(List<TableFile> files, int column) {
    List<String> values = new ArrayList<>();
    String mark = null;
    for (int i = 0; i < files.size() && values.size() < VALUES_FOR_TYPE; i++) {
      try (ColumnReader reader = files.get(i).read(0, TableFile.END)) {
        for (int rows;
            values.size() < VALUES_FOR_TYPE && (rows = reader.next(VALUES_FOR_TYPE)) > 0; ) {
          for (int row = 0; row < rows && values.size() < VALUES_FOR_TYPE; row++) {
            String text = reader.texts(column).get(row);
            if (MISSING_MARKS.contains(text.toLowerCase(Locale.ROOT))) {
              mark = text;
            } else if (!text.isEmpty()) {
              values.add(text);
            }
          }
        }
      }
    }
    return values.isEmpty() && mark != null ? List.of(mark) : values;
  }

  /** The default partitions, each of which has one element: its splits, at least one. */
  public Rdd<List<TableSplit>> splits(ByKey context) {

    List<FileSize> sizes = new ArrayList<>();
    for (TableFile file : files) {
      sizes.add(new FileSize(file.input().size(), file.weight(), file.isSplittable()));
    }
    return ApiAccess.get()
        .splits(
            context,
            sizes,
            new ApiAccess.Splitter<TableSplit>() {
              @Override
              public TableSplit split(int file, long start, long end, boolean last) {
                return new TableSplit(
                    files.get(file), start, last ? TableFile.END : end, skipped, conventions);
              }
            });
  }
}

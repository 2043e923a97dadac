package dev.bykey.formats.internal.records;

import dev.bykey.LongAccumulator;
import dev.bykey.formats.TableOptions;
import dev.bykey.formats.internal.BadRow;
import dev.bykey.formats.internal.TableScan;
import dev.bykey.formats.internal.TableSplit;
import dev.bykey.formats.internal.WantedColumns;
import dev.bykey.formats.internal.write.TableWriter;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.Rdd;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Files as a dataset of records. */
public final class RecordScan {
  private RecordScan() {}

  /** As {@code Table.read}. */
  public static <T> Rdd<T> read(
      ByKey context, List<String> paths, Class<T> type, TableOptions options) {
    Field record = Field.ofRecord(type);
    Constructors.requireAccess(record);
    Rdd<List<TableSplit>> splits =
        TableScan.open(context, paths, columnsOf(record), options).splits(context);
    boolean guarded = options.guardsFormulas();
    String list = options.badRowFile();
    if (list != null) {
      // A job of its own lists each row once, whatever actions follow, and holds none in memory.
      Rdd<BadRow> bad =
          splits.flatMap(own -> new RecordRows<BadRow>(own, record, guarded, null, true));
      TableWriter.write(
          bad,
          BadRow.class,
          list,
          options.overwrites() ? new TableOptions().overwrite() : new TableOptions());
    }
    LongAccumulator skipped = options.badRowCount();
    return splits.flatMap(own -> new RecordRows<T>(own, record, guarded, skipped, false));
  }

  private static WantedColumns columnsOf(Field record) {
    List<String> names = new ArrayList<>();
    Map<String, String> fallbacks = new HashMap<>();
    boolean allNullable = true;
    for (Field component : record.children()) {
      names.add(component.name());
      allNullable &= component.isNullable();
      if (component.optional()) {
        fallbacks.put(component.name(), "");
      }
    }
    return new WantedColumns(List.copyOf(names), Map.copyOf(fallbacks), true, allNullable, 0);
  }
}

package dev.bykey.formats.internal;

import dev.bykey.formats.TableOptions;
import dev.bykey.io.InputFile;
import java.io.Serializable;
import java.util.List;

/** How to read the wanted columns of one file. It travels to the tasks, so it is small. */
public interface TableFile extends Serializable {
  long END = Long.MAX_VALUE;

  /** The path as the user gave it, for messages. */
  String name();

  InputFile input();

  /** The columns that its readers give, by the names that they were asked for by. */
  List<String> columns();

  /** The names in its header row, repeats included, if it has such a row. */
  default List<String> header() {
    return List.of();
  }

  /** How it is read under the options that it was opened with, in a few words. */
  String layout(TableOptions options);

  /** Whether ranges of the file can be read apart. */
  boolean isSplittable();

  /** About how many bytes its rows would take as text, which decides the count of partitions. */
  long weight();

  /**
   * Reads the rows that belong to a range of the bytes on disk. However the range from 0 to {@link
   * #END} is cut, each row belongs to one piece, and the pieces keep the rows' order.
   */
  ColumnReader read(long from, long to);

  /** How a column's texts write numbers. */
  default Notation notation(int column) {
    return Notation.LIKELY_POINT;
  }
}

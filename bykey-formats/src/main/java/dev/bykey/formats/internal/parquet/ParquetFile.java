package dev.bykey.formats.internal.parquet;

import dev.bykey.formats.TableException;
import dev.bykey.formats.TableOptions;
import dev.bykey.formats.internal.ColumnReader;
import dev.bykey.formats.internal.TableFile;
import dev.bykey.formats.internal.WantedColumns;
import dev.bykey.io.InputFile;
import dev.bykey.io.SeekableInput;
import dev.bykey.io.Volume;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The wanted columns of a Parquet file, with as much of its footer as reading them takes. */
public final class ParquetFile implements TableFile {
  private static final long serialVersionUID = 1;

  /** What a page header starts with, and no text has. */
  private static final int FIRST_FIELD = 0x15;

  private static final int TYPICAL_CELL_BYTES = 6;
  private static final int MAX_EXPANSION = 1000;

  private final String name;
  private final InputFile input;
  private final WantedColumns wanted;
  private final ArrayList<String> nullTexts;
  private final ArrayList<Field> fields;
  private final ArrayList<RowGroup> groups;
  private final long footerStart;
  private final long rows;
  private final int leafCount;

  private ParquetFile(
      String name, InputFile input, WantedColumns wanted, List<String> nullTexts, Footer footer) {
    this.name = name;
    this.input = input;
    this.wanted = wanted.only(footer.columns);
    this.nullTexts = new ArrayList<>(nullTexts);
    fields = new ArrayList<>(footer.fields);
    groups = new ArrayList<>(footer.groups);
    footerStart = footer.start;
    rows = footer.rows;
    leafCount = footer.leafCount;
  }

  /**
   * Whether the content is Parquet, even if encrypted or cut short. A header such as {@code
   * PARENT,CHILD} starts with a magic number too. False for a pipe, and for what cannot be read.
   */
  public static boolean isParquet(Volume volume, String path) {
    try (SeekableInput bytes = volume.status(path).isFile() ? volume.open(path) : null) {
      if (bytes == null) {
        return false;
      }
      int magic = bytes.readInt();
      if (magic != Footer.MAGIC && magic != Footer.ENCRYPTED_MAGIC) {
        return false;
      } else if (bytes.read() == FIRST_FIELD) {
        return true;
      }
      bytes.seek(bytes.length() - Footer.TAIL_BYTES);
      int footerBytes = Integer.reverseBytes(bytes.readInt());
      return footerBytes > 0 && footerBytes < bytes.length() && bytes.readInt() == magic;
    } catch (IOException e) {
      return false;
    }
  }

  /** Notes the file's present state, and opens it. */
  public static ParquetFile open(
      Volume volume, String path, WantedColumns columns, List<String> nullTexts) {
    try {
      return open(path, InputFile.ofBinary(volume, path), columns, nullTexts);
    } catch (IOException e) {
      throw new TableException(path, e);
    }
  }

  /**
   * Reads the footer and finds the columns in it.
   *
   * @param nullTexts a cell with one of these texts counts as null
   */
  public static ParquetFile open(
      String name, InputFile input, WantedColumns columns, List<String> nullTexts) {
    if (input.size() < 0) {
      throw new TableException(name + " is not a regular file; copy a pipe to a file first");
    }
    try (SeekableInput bytes = input.openRandomAccess()) {
      Footer footer = new Footer(bytes, input.size(), name, columns);
      return new ParquetFile(name, input, columns, nullTexts, footer);
    } catch (IOException e) {
      throw new TableException(name, e);
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public InputFile input() {
    return input;
  }

  @Override
  public boolean isSplittable() {
    return groups.size() > 1;
  }

  @Override
  public long weight() {
    double asText = (double) rows * leafCount * TYPICAL_CELL_BYTES;
    return Math.max(input.size(), (long) Math.min(asText, (double) MAX_EXPANSION * input.size()));
  }

  /** A row group belongs where its middle row would be if all rows took the same room. */
  @Override
  public ColumnReader read(long from, long to) {
    List<RowGroup> own = new ArrayList<>();
    for (RowGroup group : groups) {
      long place = (long) ((group.firstRow() + group.rows() / 2.0) / rows * (input.size() - 1));
      if (place >= from && place < to) {
        own.add(group);
      }
    }
    try {
      return new ParquetReader(this, own);
    } catch (IOException e) {
      throw new TableException(name, e);
    }
  }

  @Override
  public List<String> columns() {
    return wanted.names();
  }

  List<Field> fields() {
    return fields;
  }

  WantedColumns wanted() {
    return wanted;
  }

  List<String> nullTexts(int column) {
    return column < wanted.keys() ? List.of() : nullTexts;
  }

  /** The paths of the fields in a file's schema. */
  public static List<String> columnNames(Volume volume, String path) {
    try (SeekableInput bytes = volume.open(path)) {
      return new Footer(bytes, bytes.length(), path, WantedColumns.of(List.of())).paths();
    } catch (IOException e) {
      throw new TableException(path, e);
    }
  }

  long footerStart() {
    return footerStart;
  }

  @Override
  public String layout(TableOptions options) {
    return "Parquet, " + rows + (rows == 1 ? " row" : " rows");
  }
}

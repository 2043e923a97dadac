package dev.bykey.formats.internal;

import dev.bykey.formats.TableOptions;
import dev.bykey.io.InputFile;
import java.util.List;

/** A file that lacks some of the wanted columns, which then have the same text in every row. */
record FilledFile(TableFile file, WantedColumns wanted) implements TableFile {
  @Override
  public String name() {
    return file.name();
  }

  @Override
  public InputFile input() {
    return file.input();
  }

  @Override
  public List<String> columns() {
    return wanted.names();
  }

  @Override
  public boolean isSplittable() {
    return file.isSplittable();
  }

  @Override
  public long weight() {
    return file.weight();
  }

  @Override
  public ColumnReader read(long from, long to) {
    return new FilledReader(file.read(from, to), file.columns(), wanted);
  }

  @Override
  public String layout(TableOptions options) {
    return file.layout(options);
  }

  @Override
  public Notation notation(int column) {
    int own = file.columns().indexOf(columns().get(column));
    return own < 0 ? Notation.LIKELY_POINT : file.notation(own);
  }
}

package dev.bykey.formats.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.formats.TableException;
import dev.bykey.internal.data.batch.Texts;
import dev.bykey.internal.util.Bytes;
import java.io.IOException;
import java.util.Arrays;

/** Gives the rows of a parser of characters, one to a batch. */
public abstract class RowReader extends TextReader {
  private final long start;
  private final long end;
  private final String[] cells;
  private final boolean[] emptyStrings;
  protected TextInput input;

  protected RowReader(TextFile file, long start, long end) {
    super(file, start);
    this.start = start;
    this.end = end;
    cells = new String[file.header().size()];
    emptyStrings = new boolean[cells.length];
    input = openInput();
  }

  /** Moves to the next row that is not blank, if there is one. */
  public abstract boolean advance();

  public abstract long line();

  @Override
  protected final long line(int row) {
    return line();
  }

  @Override
  protected final int readRows(int mostRows) {
    return advance() ? 1 : 0;
  }

  @Override
  protected final void cut(int cell, int rows, Texts into) {
    byte[] text = cells[cell].getBytes(UTF_8);
    into.bytes = Arrays.copyOf(text, text.length + Bytes.SLACK);
    into.ends[0] = text.length;
  }

  @Override
  protected final boolean isEmptyString(int cell, int row) {
    return emptyStrings[cell];
  }

  public final void clear() {
    Arrays.fill(cells, "");
    Arrays.fill(emptyStrings, false);
  }

  public final void set(int cell, char[] chars, int offset, int length) {
    cells[cell] = new String(chars, offset, length);
  }

  public final void setQuoted(int cell, boolean empty) {
    if (cell < cells.length) {
      emptyStrings[cell] = empty;
    }
  }

  protected final TextInput openInput() {
    try {
      return new TextInput(file.input(), file.charset(), start, end, file.skipLines());
    } catch (IOException e) {
      throw new TableException(file.name(), e);
    }
  }

  protected final TableException error(int cell, String problem) {
    return errorAtLine(line(), cell, problem);
  }

  @Override
  public final void close() {
    try {
      input.close();
    } catch (IOException e) {
      throw new TableException(file.name(), e);
    }
  }
}

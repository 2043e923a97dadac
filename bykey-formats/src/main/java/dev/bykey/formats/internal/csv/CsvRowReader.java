package dev.bykey.formats.internal.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvReader.CsvReaderBuilder;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.bykey.formats.TableException;
import dev.bykey.formats.TableOptions.StrayRows;
import dev.bykey.formats.internal.text.RowReader;
import dev.bykey.formats.internal.text.RowStarts;
import dev.bykey.formats.internal.text.TextFile;
import dev.bykey.formats.internal.text.TextInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Delimited text. Only the cells that were asked for are copied.
 *
 * <p>FastCSV has a fast parser, and a slower one that allows spaces around quotes. Reading starts
 * with the fast one. At the first thing it cannot take, the slow one starts over, passes the rows
 * already delivered, and has the last word.
 */
public final class CsvRowReader extends RowReader {
  private static final char NO_QUOTE = '\uDFFF'; // Starts no cell, being half a character.
  private static final String UNCLOSED_QUOTE =
      "a quote is never closed, or not within the limit of 2 MiB for a cell of several lines";

  private final boolean[] wanted;
  private final Cells cells = new Cells();
  private final StrayRowWatch strays;
  private Iterator<Boolean> records;
  private boolean allowsPaddedQuotes;
  private long delivered;

  public CsvRowReader(TextFile file, long start, long end) {
    super(file, start, end);
    strays = new StrayRowWatch(file.header());
    wanted = new boolean[file.header().size()];
    for (int cell : file.cells()) {
      wanted[cell] = true;
    }
    records = startParser();
  }

  static CsvReaderBuilder parser(char delimiter, boolean quotes, boolean allowPaddedQuotes) {
    return CsvReader.builder()
        .fieldSeparator(delimiter)
        .quoteCharacter(quotes ? '"' : NO_QUOTE)
        .trimWhitespacesAroundQuotes(allowPaddedQuotes)
        .skipEmptyLines(false)
        .allowUnclosedQuote(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
  }

  static boolean isPadding(char c) {
    return c == ' ' || c == '\t' || c == '\u00A0';
  }

  /** Explains a failure of FastCSV, which wraps whatever stopped it. */
  static String describe(CsvParseException failure) {
    Throwable cause = failure.getCause();
    if (cause instanceof Error error) {
      throw error;
    } else if (cause instanceof Malformed malformed) {
      return malformed.problem;
    }
    // FastCSV has one exception class, so only its words tell the faults apart.
    String words = failure.getMessage() + " " + cause;
    if (words.contains("after closing quote")) {
      return "text follows a closing quote, or an earlier quote is never closed;"
          + " if quotes are plain text in this file, use --no-quotes";
    }
    return words.contains("maximum buffer size")
        ? "a quote is never closed, or a cell is past the limit of 16 million characters"
        : UNCLOSED_QUOTE;
  }

  @Override
  public boolean advance() {
    try {
      if (!records.hasNext()) {
        return false;
      }
      records.next();
      delivered++;
      return true;
    } catch (CsvParseException e) {
      String problem = describe(e);
      if (allowsPaddedQuotes) {
        throw error(e.getCause() instanceof Malformed m ? m.cell : cells.count, problem);
      }
      return startOverWithSlowParser();
    } catch (UncheckedIOException e) {
      IOException cause = e.getCause();
      throw cause instanceof CharacterCodingException
          ? error(cells.count, TextInput.describeInvalidBytes(file.charset()))
          : new TableException(file.name(), cause == null ? new IOException(e) : cause);
    }
  }

  @Override
  public long line() {
    return cells.line;
  }

  private Iterator<Boolean> startParser() {
    return parser(file.delimiter(), file.quotes(), allowsPaddedQuotes)
        .build(cells, input)
        .iterator();
  }

  private boolean startOverWithSlowParser() {
    close();
    input = openInput();
    allowsPaddedQuotes = true;
    records = startParser();
    for (long left = delivered; left > 0; left--) {
      advance();
    }
    return advance();
  }

  /** Carries a fault out through the parser. */
  private static final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int cell;
    final String problem;

    Malformed(int cell, String problem) {
      super(problem);
      this.cell = cell;
      this.problem = problem;
    }
  }

  private final class Cells extends CsvCallbackHandler<Boolean> {
    long line;
    int count;

    private boolean blank;

    /** Whether the cells so far show that the row is neither blank nor the header. */
    private boolean ordinary;

    @Override
    protected void beginRecord(long startingLineNumber) {
      line = startingLineNumber;
      count = 0;
      blank = true;
      ordinary = false;
      clear();
    }

    @Override
    protected void addField(char[] chars, int offset, int length, boolean quoted) {
      int cell = count++;
      if (ordinary && !quoted && length > 0 && !mayPad(chars[offset])) {
        if (cell >= wanted.length || !wanted[cell]) {
          return;
        } else if (!mayPad(chars[offset + length - 1])) {
          set(cell, chars, offset, length);
          return;
        }
      }
      addWithCare(cell, chars, offset, length, quoted);
    }

    private void addWithCare(int cell, char[] chars, int offset, int length, boolean quoted) {
      if (quoted) {
        checkQuoted(cell, chars, offset, length);
        setQuoted(cell, length == 0);
        blank &= wanted.length > 1; // In a lone column, "" is how an empty value is written.
      } else if (length > 0 && (mayPad(chars[offset]) || mayPad(chars[offset + length - 1]))) {
        addPadded(cell, chars, offset, offset + length);
        return;
      }
      add(cell, chars, offset, length);
    }

    @Override
    protected @Nullable Boolean buildRecord() {
      if (blank) {
        return null;
      }
      if ((strays.repeatsHeader() || strays.isTotal()) && !keepsStrayRow()) {
        return null;
      } else if (count != wanted.length) {
        throw ragged();
      }
      return true;
    }

    @Override
    protected RecordType getRecordType() {
      return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
      return count;
    }

    @Override
    protected void setComment(char[] chars, int offset, int length) {}

    @Override
    protected void setEmpty() {}

    private static boolean mayPad(char c) {
      return c <= ' ' || c == '\u00A0';
    }

    private void add(int cell, char[] chars, int offset, int length) {
      strays.see(cell, blank, chars, offset, length);
      blank &= length == 0;
      ordinary = !blank && !strays.repeatsHeader();
      if (cell < wanted.length && wanted[cell]) {
        set(cell, chars, offset, length);
      }
    }

    private void addPadded(int cell, char[] chars, int from, int to) {
      int start = from;
      while (start < to - 1 && chars[start] <= ' ') {
        start++;
      }
      if (chars[start] == '"' && file.quotes() && !allowsPaddedQuotes) {
        throw new Malformed(cell, "a space stands before a quote");
      }
      int end = to;
      for (start = from; start < end && isPadding(chars[start]); ) {
        start++;
      }
      while (start < end && isPadding(chars[end - 1])) {
        end--;
      }
      add(cell, chars, start, end - start);
    }

    private void checkQuoted(int cell, char[] chars, int offset, int length) {
      if (length > RowStarts.MAX_MULTILINE_CELL
          && new String(chars, offset, length).lines().count() > 1) {
        throw new Malformed(cell, UNCLOSED_QUOTE);
      }
    }

    private boolean keepsStrayRow() {
      if (file.strayRows() != null) {
        return file.strayRows() == StrayRows.KEEP;
      }
      String problem = strays.repeatsHeader() ? "repeats the header" : "looks like a total";
      throw new Malformed(
          NO_CELL, "the row " + problem + "; choose --stray-rows skip, or keep if it is data");
    }

    private Malformed ragged() {
      return new Malformed(
          Math.min(count, wanted.length),
          "the row has "
              + count
              + (count == 1 ? " cell" : " cells")
              + " where "
              + wanted.length
              + (wanted.length == 1 ? " is" : " are")
              + " expected; if the file is sound, see --delimiter and --skip");
    }
  }
}

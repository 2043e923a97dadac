package dev.bykey.formats;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.bykey.formats.TableOptions.StrayRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The manual's rules for CSV, spelt naively on top of FastCSV. A null cell stands for no value. */
final class CsvOracle extends CsvCallbackHandler<List<String>> {
  final List<List<String>> rows = new ArrayList<>();
  final List<Long> lines = new ArrayList<>();

  /** A part of the message that must follow the rows, or null. */
  String fault;

  private final List<String> header;
  private List<String> cells;
  private long line;

  /** Reads text that starts with the header. */
  CsvOracle(String text, List<String> header, TableOptions options) {
    this.header = header;
    try {
      for (List<String> row :
          CsvReader.builder()
              .fieldSeparator(options.delimiter())
              .quoteCharacter(options.hasQuotes() ? '"' : '\uDFFF')
              .trimWhitespacesAroundQuotes(true)
              .skipEmptyLines(false)
              .allowUnclosedQuote(false)
              .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
              .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
              .build(this, text)) {
        if (line > 1) {
          take(row, options);
        }
        if (fault != null) {
          return;
        }
      }
    } catch (CsvParseException e) {
      boolean trailing = (e.getMessage() + e.getCause()).contains("after closing quote");
      fault =
          at(cells.size())
              + (trailing ? "text follows a closing quote" : "a quote is never closed");
    }
  }

  private void take(List<String> row, TableOptions options) {
    List<String> texts =
        row.stream().map(cell -> cell == null ? "" : cell.toLowerCase(Locale.ROOT)).toList();
    String leading = texts.stream().filter(text -> !text.isEmpty()).findFirst().orElse(null);
    if (leading == null && (header.size() > 1 || !row.contains(""))) {
      return;
    }
    if (header.size() > 1 && options.strayRows() != StrayRows.KEEP) {
      boolean repeats = row.size() <= header.size() && texts.equals(header.subList(0, row.size()));
      if (repeats || leading.matches("(totals?|sub[- ]?total|grand total):?")) {
        if (options.strayRows() == null) {
          fault = "line " + line + ": the row " + (repeats ? "repeats" : "looks like a total");
        }
        return;
      }
    }
    if (row.size() != header.size()) {
      fault = at(Math.min(row.size(), header.size())) + "the row has " + row.size();
    } else {
      row.replaceAll(cell -> "NA".equals(cell) ? null : cell);
      rows.add(row);
      lines.add(line);
    }
  }

  private String at(int cell) {
    return "line "
        + line
        + ", column "
        + (cell < header.size() ? '"' + header.get(cell) + '"' : cell + 1)
        + ": ";
  }

  @Override
  protected void beginRecord(long startingLineNumber) {
    line = startingLineNumber;
    cells = new ArrayList<>();
  }

  @Override
  protected void addField(char[] chars, int offset, int length, boolean quoted) {
    String text = new String(chars, offset, length);
    String trimmed = text.replaceAll("\\A[ \t\u00A0]+|[ \t\u00A0]+\\z", "");
    cells.add(quoted ? text : trimmed.isEmpty() ? null : trimmed);
  }

  @Override
  protected List<String> buildRecord() {
    return cells;
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return cells.size();
  }

  @Override
  protected void setComment(char[] chars, int offset, int length) {}

  @Override
  protected void setEmpty() {}
}

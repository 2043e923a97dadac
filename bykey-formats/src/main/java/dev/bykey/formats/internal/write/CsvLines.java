package dev.bykey.formats.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.formats.internal.records.Field;
import dev.bykey.formats.internal.records.Getter;
import java.time.LocalDate;

/** CSV and TSV. Null is an empty cell, and any text that could be misread is quoted. */
final class CsvLines extends Lines {
  /** What readers take for a row of totals, with or without a colon, or for a missing value. */
  private static final String[] WORDS = {
    "total", "totals", "subtotal", "sub-total", "sub total", "grand total", "na", "n/a", "null"
  };

  private final Field[] columns;
  private final Getter[] getters;
  private final char delimiter;
  private final boolean guards;
  private final byte[] firstName;

  CsvLines(Field row, char delimiter, boolean guards) {
    columns = row.children().toArray(new Field[0]);
    getters = Getter.of(row);
    this.delimiter = delimiter;
    this.guards = guards;
    firstName = columns[0].name().getBytes(UTF_8);
  }

  @Override
  void appendHeader() {
    for (int i = 0; i < columns.length; i++) {
      appendQuotedIfNeeded(columns[i].name(), false); // The program's own text needs no guard.
      out.write(i + 1 < columns.length ? delimiter : '\n');
    }
  }

  @Override
  void append(Object row) {
    int start = out.size();
    int i = 0;
    try {
      for (; i < columns.length; i++) {
        appendCell(columns[i], getters[i], row);
        if (i == 0 && out.size() - start == firstName.length) {
          quoteIfHeader(start);
        }
        out.write(delimiter);
      }
    } catch (IllegalArgumentException e) {
      throw failure(columns[i], e);
    }
    out.array()[out.size() - 1] = '\n';
  }

  @Override
  void appendText(String text) {
    // Formulas, guards, comments and padding all start below '0', or between '9' and 'A'.
    char first = text.isEmpty() ? ' ' : text.charAt(0);
    boolean word = first >= 'A' && isWord(text, first);
    if (word
        || first < '0'
        || (first > '9' && first < 'A')
        || text.charAt(text.length() - 1) == ' '
        || !Quoting.appendIfPlain(text, delimiter, out)) {
      appendCarefully(text, word);
    }
  }

  @Override
  void appendWord(String word) {
    out.writeLatin1(word);
  }

  @Override
  void appendDate(LocalDate date) {
    Numerals.append(date, out);
  }

  @Override
  void appendMissing() {}

  private void appendCarefully(String text, boolean word) {
    String cell = guards ? FormulaGuard.add(text) : text;
    guarded |= cell.length() > text.length();
    appendQuotedIfNeeded(cell, word);
  }

  private void appendQuotedIfNeeded(String cell, boolean word) {
    Quoting.requireWhole(cell);
    boolean quoted =
        word
            || cell.isEmpty()
            || cell.charAt(0) == '\uFEFF'
            || cell.charAt(0) == '#'
            || cell.indexOf(',') >= 0
            || cell.indexOf('|') >= 0
            || Quoting.needsQuotes(cell, delimiter);
    Quoting.appendCell(cell, quoted, out);
  }

  private static boolean isWord(String text, char first) {
    int lower = first | 0x20;
    if (lower != 't' && lower != 's' && lower != 'g' && lower != 'n') {
      return false;
    }
    int length = text.length() - (text.charAt(text.length() - 1) == ':' ? 1 : 0);
    for (String word : WORDS) {
      if (word.length() == length && text.regionMatches(true, 0, word, 0, length)) {
        return true;
      }
    }
    return false;
  }

  /** A row that starts like the header might be taken for a repeat of it. */
  private void quoteIfHeader(int start) {
    byte[] bytes = out.array();
    for (int i = 0; i < firstName.length; i++) {
      if ((bytes[start + i] | 0x20) != (firstName[i] | 0x20)) {
        return;
      }
    }
    if (firstName.length > 0 && bytes[start] != '"') {
      String cell = new String(bytes, start, firstName.length, UTF_8);
      out.setSize(start);
      Quoting.appendCell(cell, true, out);
    }
  }
}

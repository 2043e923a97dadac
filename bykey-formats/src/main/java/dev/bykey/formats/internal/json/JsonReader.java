package dev.bykey.formats.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.base.ParserBase;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.ColumnNames;
import dev.bykey.formats.internal.text.TextFile;
import dev.bykey.formats.internal.text.TextInput;
import dev.bykey.formats.internal.text.TextReader;
import dev.bykey.internal.data.batch.Texts;
import java.io.BufferedInputStream;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSON objects, in lines or an array. A column is a dotted path, whose dots may also be part of a
 * field's own name.
 */
public final class JsonReader extends TextReader {
  /** Python writes a bare NaN. As a cell it can be ignored, or be named by the null text. */
  public static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .build();

  /** Long cells end a batch early, so that it needs little more memory than one row does. */
  private static final int MOST_BATCH_CHARS = 1 << 18;

  private static final int MOST_EXPECTED_NAMES = 128;
  private static final int EXACT = -1;

  /** A place in an object that is wanted, or that leads to one. */
  private static final class Field {
    final Map<String, Field> children = new HashMap<>();

    /** The children by the loose form of their names, if a record asks. */
    final Map<String, Field> loose = new HashMap<>();

    final Name[] order = new Name[MOST_EXPECTED_NAMES];
    int cell = NO_CELL;
  }

  /** The name that first stood at some place in an object. Later rows mostly have it there too. */
  private record Name(SerializedString text, @Nullable Field field, boolean exact) {}

  private final long start;
  private final Field root = new Field();
  private final JsonCells[] cells;

  /** For each cell, the text that it has in a row without its field. */
  private final char[][] fallbacks;

  /** For each cell, how many fields of this row had its name loosely, or else {@link #EXACT}. */
  private final int[] matches;

  private final boolean checksRows;

  private final ParserBase parser;

  /**
   * If bad rows are skipped, each line has a parser of its own, since none goes on after a fault.
   */
  private final @Nullable LineWindow window;

  private final long[] starts = new long[MOST_ROWS];
  private final long[] ends = new long[MOST_ROWS];

  /** Whether the last batch ended at a malformed line, which is yet to be told. */
  private boolean skipped;

  private final int[] lines = new int[MOST_ROWS];
  private int rows;
  private int batchChars;

  /** The line of the row that is being read, or 0 before its first token. */
  private int line;

  /** What stopped the last batch, to be thrown once its rows are given. */
  private @Nullable IOException failure;

  /** Reads the rows between two offsets, each 0, the start of a line or past the end. */
  public JsonReader(TextFile file, long start, long end, int bufferBytes) {
    super(file, start, end);
    this.start = start;
    cells = new JsonCells[file.header().size()];
    fallbacks = new char[cells.length][];
    matches = new int[cells.length];
    Map<String, Field> byPath = new HashMap<>();
    for (int cell = 0; cell < cells.length; cell++) {
      cells[cell] = new JsonCells();
      fieldAt(file.header().get(cell), byPath).cell = cell;
      fallbacks[cell] =
          file.wanted().fallbacks().getOrDefault(file.header().get(cell), "").toCharArray();
    }
    checksRows = file.wanted().forRecords() || !file.wanted().fallbacks().isEmpty();
    if (file.wanted().forRecords()) {
      addLooseNames(root);
      for (Field field : byPath.values()) {
        addLooseNames(field);
      }
    }
    window =
        file.skipsBadRows() && !file.isJsonStream() ? new LineWindow(input, bufferBytes) : null;
    try {
      // Only this class tells a token's line without making an object for it.
      parser = (ParserBase) JSON.createParser(new BufferedInputStream(input, bufferBytes));
    } catch (IOException e) {
      throw new TableException(file.name(), e);
    }
  }

  /** Whether any row so far had this column's field, even as null. */
  boolean hasSeen(int column) {
    return cells[file.cells().get(column)].seen;
  }

  @Override
  protected int readRows(int mostRows) {
    for (JsonCells cell : cells) {
      cell.clear(rows);
    }
    rows = 0;
    batchChars = 0;
    if (window != null) {
      return readLines(window, mostRows);
    }
    try {
      while (failure == null && rows < mostRows && batchChars < MOST_BATCH_CHARS && readRow()) {
        lines[rows++] = line;
      }
    } catch (IOException e) {
      failure = e;
    }
    if (failure != null && rows == 0) {
      throw explain(failure);
    }
    return rows;
  }

  @Override
  protected void cut(int cell, int count, Texts into) {
    cells[cell].copyTo(into, count);
  }

  @Override
  protected boolean isEmptyString(int cell, int row) {
    return cells[cell].isEmptyString(row);
  }

  @Override
  protected long line(int row) {
    return window == null ? lines[row] : lineAt(starts[row]);
  }

  @Override
  protected long startOf(int row) {
    return starts[row];
  }

  @Override
  protected long endOf(int row) {
    return ends[row];
  }

  private int readLines(LineWindow text, int mostRows) {
    try {
      while (!skipped && rows < mostRows && batchChars < MOST_BATCH_CHARS && text.next()) {
        long from = text.offset(text.start);
        long to = text.offset(text.end);
        try {
          if (readLine(text)) {
            starts[rows] = from;
            ends[rows++] = to;
          }
        } catch (NoRow bad) {
          noteMalformed(from, to, bad.cell, String.valueOf(bad.getMessage()));
          skipped = true;
          Arrays.fill(matches, 0);
          for (JsonCells cell : cells) {
            cell.unset(rows);
          }
        }
      }
    } catch (IOException e) {
      throw new TableException(file.name(), e);
    }
    if (skipped && rows == 0) {
      skipped = false;
      return MALFORMED;
    }
    return rows;
  }

  /** Returns false for a blank line. */
  private boolean readLine(LineWindow text) throws IOException {
    if (!input.isValid(text.bytes, text.start, text.end)) {
      throw new NoRow(NO_CELL, TextInput.describeInvalidBytes(file.charset()));
    }
    try (JsonParser own = JSON.createParser(text.bytes, text.start, text.end - text.start)) {
      if (own.nextToken() == null) {
        return false;
      }
      readRowObject(own);
      if (own.nextToken() != null) {
        throw new NoRow(NO_CELL, "more follows the object on its line");
      }
      return true;
    } catch (JsonProcessingException syntax) {
      throw new NoRow(NO_CELL, problem(syntax, syntax.getOriginalMessage()));
    }
  }

  private void readRowObject(JsonParser from) throws IOException {
    if (from.currentToken() != JsonToken.START_OBJECT) {
      throw new NoRow(NO_CELL, "expected a JSON object");
    }
    readObject(from, root);
    if (checksRows) {
      checkRow();
    }
  }

  private boolean readRow() throws IOException {
    line = 0;
    JsonToken token = parser.nextToken();
    while (token != JsonToken.START_OBJECT && isOuterBracket(token)) {
      token = parser.nextToken();
    }
    if (token == null) {
      return false;
    }
    line = parser.getTokenLineNr();
    if (file.skipsBadRows()) {
      starts[rows] = parser.currentTokenLocation().getByteOffset();
    }
    readRowObject(parser);
    if (file.skipsBadRows()) {
      ends[rows] = parser.currentLocation().getByteOffset();
    }
    if (parser.getTokenLineNr() != line && !file.isJsonStream()) {
      throw new NoRow(NO_CELL, "the object does not end on its line; jq -c . makes it so");
    }
    return true;
  }

  private boolean isOuterBracket(@Nullable JsonToken token) {
    return file.isJsonStream()
        && (token == JsonToken.END_ARRAY
            || (token == JsonToken.START_ARRAY && parser.getParsingContext().getParent().inRoot()));
  }

  private void checkRow() throws NoRow {
    for (int cell = 0; cell < cells.length; cell++) {
      if (matches[cell] > 1) {
        throw new NoRow(cell, "the object has several fields of that name");
      } else if (matches[cell] == 0 && fallbacks[cell].length > 0) {
        setCell(cell, fallbacks[cell], 0, fallbacks[cell].length);
      }
      matches[cell] = 0;
    }
  }

  /** Two names with one loose form are only found as they are written. */
  private static void addLooseNames(Field object) {
    for (Map.Entry<String, Field> child : object.children.entrySet()) {
      String form = ColumnNames.looseForm(child.getKey());
      object.loose.put(form, object.loose.containsKey(form) ? new Field() : child.getValue());
    }
  }

  private Field fieldAt(String path, Map<String, Field> byPath) {
    Field field = byPath.get(path);
    if (field == null) {
      field = new Field();
      byPath.put(path, field);
      root.children.put(path, field);
      for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
        fieldAt(path.substring(0, dot), byPath).children.put(path.substring(dot + 1), field);
      }
    }
    return field;
  }

  private void readObject(JsonParser from, Field object) throws IOException {
    for (int place = 0; ; place++) {
      Name expected = place < MOST_EXPECTED_NAMES ? object.order[place] : null;
      Name name;
      if (expected != null && from.nextFieldName(expected.text())) {
        name = expected;
      } else if ((expected == null ? from.nextToken() : from.currentToken())
          == JsonToken.FIELD_NAME) {
        name = lookUp(from.currentName(), object, place);
      } else {
        return;
      }
      Field field = name.field();
      JsonToken token = from.nextToken();
      if (field != null
          && field.cell != NO_CELL
          && (name.exact() || matches[field.cell] != EXACT)) {
        matches[field.cell] = name.exact() ? EXACT : matches[field.cell] + 1;
        readCell(from, token, field);
      } else if (field != null && token == JsonToken.START_OBJECT) {
        readObject(from, field);
      } else {
        from.skipChildren();
      }
    }
  }

  private static Name lookUp(String text, Field object, int place) {
    Field field = object.children.get(text);
    boolean exact = field != null || object.loose.isEmpty();
    Name name =
        new Name(
            new SerializedString(text),
            exact ? field : object.loose.get(ColumnNames.looseForm(text)),
            exact);
    // Jackson cannot encode half of a surrogate pair.
    if (place < MOST_EXPECTED_NAMES
        && object.order[place] == null
        && UTF_8.newEncoder().canEncode(text)) {
      object.order[place] = name;
    }
    return name;
  }

  private void readCell(JsonParser from, JsonToken token, Field field) throws IOException {
    if (token == JsonToken.VALUE_NULL) {
      cells[field.cell].setNull(rows);
    } else if (token.isStructStart()) {
      readStructure(from, token, field);
    } else {
      setCell(field.cell, from.getTextCharacters(), from.getTextOffset(), from.getTextLength());
    }
  }

  private void readStructure(JsonParser from, JsonToken token, Field field) throws IOException {
    char[] json = structureAsText(from);
    setCell(field.cell, json, 0, json.length);
    if (token == JsonToken.START_OBJECT && !field.children.isEmpty()) {
      try (JsonParser again = JSON.createParser(json)) {
        again.nextToken();
        readObject(again, field);
      }
    }
  }

  private void setCell(int cell, char[] chars, int offset, int length) throws NoRow {
    batchChars += length;
    if (!cells[cell].set(rows, chars, offset, length)) {
      throw new NoRow(cell, "a \\u escape gives only half of a character");
    }
  }

  private static char[] structureAsText(JsonParser from) throws IOException {
    CharArrayWriter text = new CharArrayWriter();
    try (JsonGenerator to = JSON.createGenerator(text)) {
      for (int depth = 0; ; from.nextToken()) {
        JsonToken token = from.currentToken();
        if (token.isNumeric()) {
          to.writeNumber(from.getText());
        } else {
          to.copyCurrentEvent(from);
        }
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (depth == 0) {
          break;
        }
      }
    }
    return text.toCharArray();
  }

  private TableException explain(IOException fault) {
    long at = line > 0 ? line : parser.currentLocation().getLineNr();
    String advice = file.isJsonStream() ? "" : SKIP_ADVICE;
    if (fault instanceof NoRow bad) {
      return errorAtLine(at, bad.cell, bad.getMessage() + advice);
    } else if (fault instanceof JsonProcessingException syntax) {
      return errorAtLine(at, NO_CELL, problem(syntax, describe(syntax)) + advice);
    } else if (fault instanceof CharacterCodingException) {
      return errorAtLine(at, NO_CELL, TextInput.describeInvalidBytes(file.charset()));
    }
    return new TableException(file.name(), fault);
  }

  /**
   * The parser of bytes garbles a misplaced character outside ASCII, so that of characters is
   * asked.
   */
  private String describe(JsonProcessingException fault) {
    int lastLine = parser.currentLocation().getLineNr();
    try (JsonParser again =
        JSON.createParser(new InputStreamReader(file.open(start, TextFile.END), UTF_8))) {
      while (again.nextToken() != null && again.currentTokenLocation().getLineNr() <= lastLine) {}
    } catch (JsonProcessingException same) {
      return same.getOriginalMessage();
    } catch (IOException another) {
      // The first fault is the one to tell.
    }
    return fault.getOriginalMessage();
  }

  private static String problem(JsonProcessingException fault, String message) {
    if (!(fault instanceof StreamConstraintsException)) {
      return "not valid JSON: " + withoutLocation(message);
    }
    return message.contains("nesting depth")
        ? "the JSON is nested past the limit of 1,000 levels"
        : "the JSON is past a limit: " + message.replaceFirst(", from `.*`", "");
  }

  /** Jackson counts lines from the start of the range, not of the file. */
  private static String withoutLocation(String message) {
    int source = message.indexOf("[Source");
    return source < 0
        ? message
        : message.substring(0, Math.max(0, message.lastIndexOf(" (", source)));
  }

  /** Sound JSON that is no row. */
  private static final class NoRow extends IOException {
    private static final long serialVersionUID = 1;

    final int cell;

    NoRow(int cell, String problem) {
      super(problem);
      this.cell = cell;
    }
  }
}

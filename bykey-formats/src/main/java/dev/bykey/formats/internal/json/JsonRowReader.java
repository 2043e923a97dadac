package dev.bykey.formats.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.text.RowReader;
import dev.bykey.formats.internal.text.TextFile;
import dev.bykey.formats.internal.text.TextInput;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** JSON Lines. A column is a dotted path, whose dots may also be part of a field's own name. */
public final class JsonRowReader extends RowReader {
  /** Python writes a bare NaN. As a cell it can be ignored, or be named by the null text. */
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  private static final int MAX_LISTED_FIELDS = 1000;

  /** A place in an object that is wanted, or that leads to one. */
  private static final class Field {
    final Map<String, Field> children = new HashMap<>();
    int cell = NO_CELL;
  }

  private final Field root = new Field();
  private final boolean[] seen;
  private final JsonParser parser;
  private long line;

  public JsonRowReader(TextFile file, long start, long end) {
    super(file, start, end);
    seen = new boolean[file.header().size()];
    Map<String, Field> byPath = new HashMap<>();
    for (int cell = 0; cell < seen.length; cell++) {
      fieldAt(file.header().get(cell), byPath).cell = cell;
    }
    parser = parser(input, file);
  }

  /** The paths of the fields in a file's first rows. */
  public static Set<String> fieldNames(TextFile file) {
    Set<String> names = new LinkedHashSet<>();
    try (JsonRowReader reader = new JsonRowReader(file, 0, Long.MAX_VALUE)) {
      for (int i = 0; i < MAX_LISTED_FIELDS && reader.parser.nextToken() != null; i++) {
        if (reader.parser.currentToken() == JsonToken.FIELD_NAME) {
          names.add(reader.currentPath());
        } else if (reader.parser.currentToken() == JsonToken.START_ARRAY) {
          reader.parser.skipChildren();
        }
      }
    } catch (IOException e) {
      throw new TableException(file.name(), e);
    }
    return names;
  }

  /** Whether any row so far had this column's field, even as null. */
  public boolean hasSeen(int column) {
    return seen[file.cells().get(column)];
  }

  @Override
  public boolean advance() {
    line = 0;
    try {
      JsonToken token = parser.nextToken();
      if (token == null) {
        return false;
      }
      line = parser.currentTokenLocation().getLineNr();
      if (token != JsonToken.START_OBJECT) {
        throw error(NO_CELL, "expected a JSON object; jq -c '.[]' turns an array into JSON Lines");
      }
      clear();

      readObject(parser, root);
      if (parser.currentTokenLocation().getLineNr() != line) {
        throw error(NO_CELL, "the object does not end on its line; jq -c . makes it so");
      }
      return true;
    } catch (JsonProcessingException e) {
      throw error(NO_CELL, "not valid JSON: " + withoutLocation(e.getOriginalMessage()));
    } catch (CharacterCodingException e) {
      throw error(NO_CELL, TextInput.describeInvalidBytes(file.charset()));
    } catch (IOException e) {
      throw new TableException(file.name(), e);
    }
  }

  @Override
  public long line() {
    return line > 0 ? line : parser.currentLocation().getLineNr();
  }

  private static JsonParser parser(TextInput input, TextFile file) {
    try {
      return JSON.createParser(input);
    } catch (IOException e) {
      throw new TableException(file.name(), e);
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
    for (String name; (name = from.nextFieldName()) != null; ) {
      Field field = object.children.get(name);
      JsonToken token = from.nextToken();
      if (field != null && field.cell != NO_CELL) {
        readCell(from, token, field);
      } else if (field != null && token == JsonToken.START_OBJECT) {
        readObject(from, field);
      } else {
        from.skipChildren();
      }
    }
  }

  private void readCell(JsonParser from, JsonToken token, Field field) throws IOException {
    seen[field.cell] = true;
    if (token.isStructStart()) {
      char[] json = structureAsText(from);
      setCell(field.cell, json, 0, json.length);
      if (token == JsonToken.START_OBJECT && !field.children.isEmpty()) {
        try (JsonParser again = JSON.createParser(json)) {
          again.nextToken();
          readObject(again, field);
        }
      }
    } else {
      int length = token == JsonToken.VALUE_NULL ? 0 : from.getTextLength();
      setQuoted(field.cell, length == 0 && token == JsonToken.VALUE_STRING);
      setCell(field.cell, from.getTextCharacters(), from.getTextOffset(), length);
    }
  }

  private void setCell(int cell, char[] chars, int offset, int length) {
    for (int i = offset, end = offset + length; i < end; i++) {
      if (Character.isSurrogate(chars[i])
          && !(++i < end && Character.isSurrogatePair(chars[i - 1], chars[i]))) {
        throw error(cell, "a \\u escape gives only half of a character");
      }
    }
    set(cell, chars, offset, length);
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

  private String currentPath() {
    String pointer = parser.getParsingContext().pathAsPointer().toString();
    return pointer.substring(1).replace('/', '.').replace("~1", "/").replace("~0", "~");
  }

  /** Jackson counts lines from the start of the range, not of the file. */
  private static String withoutLocation(String message) {
    int source = message.indexOf("[Source");
    return source < 0
        ? message
        : message.substring(0, Math.max(0, message.lastIndexOf(" (", source)));
  }
}

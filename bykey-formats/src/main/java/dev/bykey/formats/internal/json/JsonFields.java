package dev.bykey.formats.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.bykey.formats.TableException;
import dev.bykey.formats.UnknownColumnException;
import dev.bykey.formats.internal.WantedColumns;
import dev.bykey.formats.internal.text.TextFile;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Checks the names of columns against the fields that files have. */
public final class JsonFields {
  private static final int MAX_LISTED_FIELDS = 1000;
  private static final int BUFFER_BYTES = 1 << 14;

  private JsonFields() {}

  /** JSON has no header, so only the end of the last file shows that a name is misspelt. */
  public static void requireInSomeRow(List<TextFile> files, WantedColumns wanted) {
    // A record's column must be in each file.
    int step = wanted.forRecords() ? 1 : files.size();
    for (int from = 0; from < files.size(); from += step) {
      for (int column = 0; column < wanted.names().size(); column++) {
        requireInSomeRow(files.subList(from, from + step), column, wanted.names().get(column));
      }
    }
  }

  private static void requireInSomeRow(List<TextFile> files, int column, String name) {
    TextFile firstWithRows = null;
    for (TextFile file : files) {
      if (!file.wanted().isRequired(name)) {
        return;
      }
      try (JsonReader reader = new JsonReader(file, 0, TextFile.END, BUFFER_BYTES)) {
        while (reader.next(1) > 0) {
          if (reader.hasSeen(column)) {
            return;
          }
          firstWithRows = firstWithRows == null ? file : firstWithRows;
        }
      }
    }
    if (firstWithRows != null) {
      throw firstWithRows
          .wanted()
          .withAdvice(
              new UnknownColumnException(firstWithRows.name(), name, fieldNames(firstWithRows)));
    }
  }

  /** The paths of the fields in a file's first rows. */
  public static Set<String> fieldNames(TextFile file) {
    Set<String> names = new LinkedHashSet<>();
    try (JsonParser parser = JsonReader.JSON.createParser(file.open(0, TextFile.END))) {
      for (int i = 0; i < MAX_LISTED_FIELDS && parser.nextToken() != null; i++) {
        if (parser.currentToken() == JsonToken.FIELD_NAME) {
          names.add(currentPath(parser));
        } else if (parser.currentToken() == JsonToken.START_ARRAY
            && !parser.getParsingContext().getParent().inRoot()) {
          parser.skipChildren();
        }
      }
    } catch (JsonProcessingException | CharacterCodingException e) {
      // The reader will get there too, and knows the line.
    } catch (IOException e) {
      throw new TableException(file.name(), e);
    }
    return names;
  }

  private static String currentPath(JsonParser parser) {
    String path = parser.getParsingContext().getCurrentName();
    for (JsonStreamContext outer = parser.getParsingContext().getParent();
        outer.inObject();
        outer = outer.getParent()) {
      path = outer.getCurrentName() + "." + path;
    }
    return path;
  }
}

package dev.bykey.formats.internal.records;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.ColumnNames;
import dev.bykey.formats.internal.Notation;
import dev.bykey.formats.internal.json.JsonReader;
import dev.bykey.formats.internal.values.ValueParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts the JSON text of a nested cell to a record, a list or a map. It fails as {@link
 * TextValues} does.
 */
final class NestedValues {
  /** It follows no table, so it never changes. */
  private static final ValueParser PARSER = new ValueParser(Notation.LIKELY_POINT);

  /** An object, or with no names an array. Its values are more of these, texts and nulls. */
  private record Node(@Nullable List<String> names, List<@Nullable Object> values) {}

  private NestedValues() {}

  static @Nullable Object convert(Field field, String json) {
    Object tree;
    try (JsonParser parser = JsonReader.JSON.createParser(json)) {
      parser.nextToken();
      tree = read(parser);
      tree = parser.nextToken() == null ? tree : json;
    } catch (IOException e) {
      tree = json;
    }
    return convertPart(field, tree);
  }

  private static @Nullable Object read(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == null || token == JsonToken.VALUE_NULL) {
      return null;
    } else if (!token.isStructStart()) {
      return parser.getText();
    }
    List<String> names = token == JsonToken.START_OBJECT ? new ArrayList<>() : null;
    List<@Nullable Object> values = new ArrayList<>();
    while (!parser.nextToken().isStructEnd()) {
      if (names != null) {
        names.add(parser.currentName());
        parser.nextToken();
      }
      values.add(read(parser));
    }
    return new Node(names, values);
  }

  private static @Nullable Object convertPart(Field field, @Nullable Object part) {
    if (part == null || (part instanceof String && !field.kind().isNested())) {
      return TextValues.convert(field, (String) part, PARSER);
    }
    if (part instanceof Node node) {
      List<String> names = node.names();
      if (field.kind() == Kind.LIST && names == null) {
        return TextValues.wrap(field, list(field.children().get(0), node.values()));
      } else if (field.kind() == Kind.MAP && names != null) {
        return TextValues.wrap(field, map(field, names, node.values()));
      } else if (field.kind() == Kind.RECORD && names != null) {
        return TextValues.wrap(field, record(field, names, node.values()));
      }
    }
    String found =
        part instanceof Node node
            ? (node.names() == null ? "a list" : "an object")
            : TableException.quote(part.toString());
    throw new IllegalArgumentException(
        found + " cannot be read as " + field.type().getSimpleName());
  }

  private static @Nullable Object convertAt(String place, Field field, @Nullable Object part) {
    try {
      return convertPart(field, part);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "in " + TableException.quote(place) + ", " + e.getMessage(), e.getCause());
    }
  }

  private static List<@Nullable Object> list(Field element, List<@Nullable Object> parts) {
    for (int i = 0; i < parts.size(); i++) {
      parts.set(i, convertPart(element, parts.get(i)));
    }
    return parts;
  }

  private static Map<@Nullable Object, @Nullable Object> map(
      Field field, List<String> keys, List<@Nullable Object> parts) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      String key = keys.get(i);
      map.put(
          TextValues.convert(field.children().get(0), key, PARSER),
          convertAt(key, field.children().get(1), parts.get(i)));
      if (map.size() <= i) {
        throw new IllegalArgumentException("the key " + TableException.quote(key) + " is repeated");
      }
    }
    return map;
  }

  /** A missing field is null, as in a row of JSON. */
  private static Object record(Field field, List<String> names, List<@Nullable Object> parts) {
    @Nullable Object[] components = new Object[field.children().size()];
    for (int i = 0; i < components.length; i++) {
      Field child = field.children().get(i);
      List<Integer> places = ColumnNames.loosePlaces(child.name(), names);
      if (places.size() > 1) {
        throw new IllegalArgumentException(
            "an object has several fields named " + TableException.quote(child.name()));
      }
      components[i] =
          convertAt(child.name(), child, places.isEmpty() ? null : parts.get(places.get(0)));
    }
    return Constructors.call(field.type(), components);
  }
}

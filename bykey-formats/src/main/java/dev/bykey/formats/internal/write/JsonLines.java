package dev.bykey.formats.internal.write;

import dev.bykey.formats.internal.records.Field;
import dev.bykey.formats.internal.records.Getter;
import dev.bykey.formats.internal.records.Kind;
import dev.bykey.internal.util.ByteSink;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** JSON Lines. JSON has no NaN or infinity, so those are strings, as are a map's keys. */
final class JsonLines extends Lines {
  /** A record's components, each with the text that goes before its value. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Members(Field[] fields, Getter[] getters, byte[][] openings) {}

  private final IdentityHashMap<Field, Members> nested = new IdentityHashMap<>();
  private final Members columns;

  JsonLines(Field row) {
    columns = membersOf(row);
  }

  @Override
  void appendHeader() {}

  @Override
  void append(Object row) {
    appendObject(columns, row);
    out.write('\n');
  }

  @Override
  void appendText(String text) {
    Quoting.appendJson(text, out);
  }

  @Override
  void appendWord(String word) {
    Quoting.appendJson(word, out);
  }

  @Override
  void appendDate(LocalDate date) {
    out.write('"');
    Numerals.append(date, out);
    out.write('"');
  }

  @Override
  void appendMissing() {
    out.writeLatin1("null");
  }

  @Override
  void appendValue(Field field, @Nullable Object value) {
    if (value == null || !field.kind().isNested()) {
      super.appendValue(field, value);
    } else if (field.kind() == Kind.RECORD) {
      appendObject(nested.computeIfAbsent(field, JsonLines::membersOf), value);
    } else if (field.kind() == Kind.LIST) {
      appendList(field.children().get(0), (List<?>) value);
    } else {
      appendMap(field.children().get(0), field.children().get(1), (Map<?, ?>) value);
    }
  }

  private void appendObject(Members members, Object record) {
    if (members.fields.length == 0) {
      out.write('{');
    }
    int i = 0;
    try {
      for (; i < members.fields.length; i++) {
        out.write(members.openings[i], 0, members.openings[i].length);
        appendCell(members.fields[i], members.getters[i], record);
      }
    } catch (IllegalArgumentException e) {
      throw failure(members.fields[i], e);
    }
    out.write('}');
  }

  private void appendList(Field element, List<?> list) {
    out.write('[');
    int start = out.size();
    for (Object item : list) {
      if (out.size() > start) {
        out.write(',');
      }
      appendValue(element, unwrapped(item));
    }
    out.write(']');
  }

  private void appendMap(Field key, Field value, Map<?, ?> map) {
    out.write('{');
    int start = out.size();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      if (out.size() > start) {
        out.write(',');
      }
      Object name = unwrapped(entry.getKey());
      if (name == null || key.kind().isNested()) {
        throw new IllegalArgumentException("a map's key is null or nested, which JSON cannot hold");
      }
      appendText(textOf(name));
      out.write(':');
      appendValue(value, unwrapped(entry.getValue()));
    }
    out.write('}');
  }

  private static @Nullable Object unwrapped(@Nullable Object value) {
    return value instanceof Optional<?> optional ? optional.orElse(null) : value;
  }

  private static Members membersOf(Field record) {
    Field[] fields = record.children().toArray(new Field[0]);
    byte[][] openings = new byte[fields.length][];
    for (int i = 0; i < fields.length; i++) {
      ByteSink opening = new ByteSink(0);
      opening.write(i == 0 ? '{' : ',');
      Quoting.appendJson(fields[i].name(), opening);
      opening.write(':');
      openings[i] = Arrays.copyOf(opening.array(), opening.size());
    }
    return new Members(fields, Getter.of(record), openings);
  }
}

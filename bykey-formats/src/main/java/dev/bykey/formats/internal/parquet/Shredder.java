package dev.bykey.formats.internal.parquet;

import dev.bykey.formats.internal.records.Getter;
import dev.bykey.formats.internal.records.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Takes one field of a batch of rows apart, into the values and levels of its leaves. Each entry of
 * the batch is a value, or a null whose definition level says how much of the path to it is there.
 */
final class Shredder {
  private final OutputField field;
  private final List<Shredder> children = new ArrayList<>();
  private final Getter[] getters;
  private final @Nullable ChunkWriter writer;
  private @Nullable Object[] values = new Object[0];
  private int[] repetitions = {};
  private int[] definitions = {};

  /** Each leaf takes the next of the writers. */
  Shredder(OutputField field, Iterator<ChunkWriter> writers) {
    this.field = field;
    getters = field.field.kind() == Kind.RECORD ? Getter.of(field.field) : new Getter[0];
    writer = field.children.isEmpty() ? writers.next() : null;
    for (OutputField child : field.children) {
      children.add(new Shredder(child, writers));
    }
  }

  /** For the field of the whole row. */
  void writeRows(Object[] rows, int count) {
    reserve(count);
    for (int i = 0; i < getters.length; i++) {
      if (!children.get(i).writePrimitives(getters[i], rows, count)) {
        children.get(i).writeComponent(getters[i], rows, this, count);
      }
    }
  }

  /** Spares the usual columns their boxes, or returns false. */
  private boolean writePrimitives(Getter getter, Object[] rows, int count) {
    Class<?> type = field.field.type();
    if (writer == null) {
      return false;
    } else if (type == int.class || type == long.class) {
      PlainValues.writeIntegers(getter, rows, count, field.width, writer.plain);
    } else if (type == double.class) {
      PlainValues.writeDoubles(getter, rows, count, writer.plain);
    } else {
      return false;
    }
    writer.add(repetitions, definitions, count, count);
    return true;
  }

  private void writeComponent(
      Getter getter, @Nullable Object[] records, Shredder parent, int count) {
    reserve(count);
    System.arraycopy(parent.repetitions, 0, repetitions, 0, count);
    System.arraycopy(parent.definitions, 0, definitions, 0, count);
    values = get(getter, records, count);
    write(count);
  }

  /** The array is new, since storing in an old one is dearer. */
  private static @Nullable Object[] get(Getter getter, @Nullable Object[] records, int count) {
    @Nullable Object[] components = new Object[count];
    for (int i = 0; i < count; i++) {
      Object record = records[i];
      components[i] = record == null ? null : getter.get(record);
    }
    return components;
  }

  /** Writes the entries, whose definition levels are still those of the field above. */
  private void write(int count) {
    int present = define(count);
    if (writer != null) {
      PlainValues.write(field, values, count, writer.plain);
      writer.add(repetitions, definitions, count, present);
    }
    for (int i = 0; i < children.size(); i++) {
      if (getters.length > 0) {
        children.get(i).writeComponent(getters[i], values, this, count);
      } else {
        children.get(i).writeElements(this, i == 0, count);
      }
    }
    values = new Object[0];
  }

  private int define(int count) {
    int present = 0;
    for (int i = 0; i < count; i++) {
      if (values[i] != null) {
        definitions[i] = field.definition;
        present++;
      } else if (field.required && definitions[i] == field.definition) {
        throw field.refuse("it is null, which a map's key or a primitive cannot be");
      }
    }
    return present;
  }

  /** Writes the elements of the parent's lists, or the keys or values of its maps. */
  private void writeElements(Shredder parent, boolean keys, int count) {
    int size = 0;
    for (int i = 0; i < count; i++) {
      Object whole = parent.values[i];
      Collection<?> elements =
          whole instanceof Map<?, ?> map ? (keys ? map.keySet() : map.values()) : (List<?>) whole;
      int repetition = parent.repetitions[i];
      if (elements == null || elements.isEmpty()) {
        set(size++, null, repetition, parent.definitions[i]);
        continue;
      }
      for (Object element : elements) {
        Object value = element instanceof Optional<?> optional ? optional.orElse(null) : element;
        set(size++, value, repetition, parent.field.definition + 1);
        repetition = field.repetition;
      }
    }
    write(size);
  }

  private void set(int entry, @Nullable Object value, int repetition, int definition) {
    if (entry == values.length) {
      values = Arrays.copyOf(values, Math.max(2 * entry, 256));
      reserve(values.length);
    }
    values[entry] = value;
    repetitions[entry] = repetition;
    definitions[entry] = definition;
  }

  private void reserve(int count) {
    if (count > definitions.length) {
      repetitions = Arrays.copyOf(repetitions, count);
      definitions = Arrays.copyOf(definitions, count);
    }
  }
}

package dev.bykey.formats.internal.parquet;

import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.parquet.Field.Physical;
import dev.bykey.formats.internal.records.Field;
import dev.bykey.formats.internal.records.Kind;
import java.util.ArrayList;
import java.util.List;

/**
 * A field of the rows that are written, with its type and place in the file's schema. The numbers
 * are those of {@code parquet.thrift}.
 */
final class OutputField {
  static final int DECIMAL_DIGITS = 38;

  final Field field;
  final List<String> path;
  final boolean required;

  /** The definition level from which on this field is there. */
  final int definition;

  /** How many lists and maps it lies in. */
  final int repetition;

  final Physical physical;

  /** The bytes of a plain value, or 0 if that varies. */
  final int width;

  final int scale;
  final List<OutputField> children = new ArrayList<>();
  final List<OutputField> leaves = new ArrayList<>();

  OutputField(Field row) {
    this(row, List.of(), true, 0, 0);
  }

  private OutputField(Field field, List<String> path, boolean required, int above, int repetition) {
    this.field = field;
    this.path = path;
    this.required = required;
    this.repetition = repetition;
    definition = required ? above : above + 1;
    Kind kind = field.kind();
    scale = kind == Kind.DECIMAL ? field.scale() : 0;
    physical =
        switch (kind) {
          case BOOLEAN -> Physical.BOOLEAN;
          case BYTE, SHORT, INT, DATE -> Physical.INT32;
          case LONG, DATE_TIME, INSTANT -> Physical.INT64;
          case FLOAT -> Physical.FLOAT;
          case DOUBLE -> Physical.DOUBLE;
          case DECIMAL, BIG_INTEGER -> Physical.FIXED_LEN_BYTE_ARRAY;
          default -> Physical.BYTE_ARRAY;
        };
    width =
        switch (physical) {
          case BOOLEAN -> 1;
          case INT32, FLOAT -> 4;
          case INT64, DOUBLE -> 8;
          case FIXED_LEN_BYTE_ARRAY -> 16;
          default -> 0;
        };
    if (scale < 0 || scale > DECIMAL_DIGITS) {
      throw new IllegalArgumentException(
          label() + " has the scale " + scale + ", but Parquet's is from 0 to " + DECIMAL_DIGITS);
    } else if (!kind.isNested()) {
      leaves.add(this);
    } else if (field.children().isEmpty()) {
      throw new IllegalArgumentException(label() + " has no components, which Parquet cannot hold");
    }
    int repeats = kind == Kind.RECORD ? 0 : 1;
    for (Field part : field.children()) {
      List<String> below = new ArrayList<>(path);
      if (repeats > 0) {
        below.add(repeatedName());
      }
      below.add(part.name());
      boolean needed = !part.isNullable() || (kind == Kind.MAP && children.isEmpty());
      OutputField child =
          new OutputField(part, below, needed, definition + repeats, repetition + repeats);
      children.add(child);
      leaves.addAll(child.leaves);
    }
  }

  /** The error for a value that cannot be written. */
  TableException refuse(String problem) {
    return new TableException("cannot write " + label() + " as Parquet: " + problem);
  }

  @SuppressWarnings("EnumOrdinal") // The format fixes that order.
  int physicalNumber() {
    return physical.ordinal();
  }

  /** How many schema elements {@link #describe} writes. */
  int elementCount() {
    int count = field.kind() == Kind.LIST || field.kind() == Kind.MAP ? 2 : 1;
    for (OutputField child : children) {
      count += child.elementCount();
    }
    return count;
  }

  void describe(ThriftWriter out) {
    out.element();
    if (children.isEmpty()) {
      out.i32(1, physicalNumber());
    }
    if (physical == Physical.FIXED_LEN_BYTE_ARRAY) {
      out.i32(2, width);
    }
    if (path.isEmpty()) {
      out.text(4, "schema");
    } else {
      out.i32(3, required ? 0 : 1).text(4, field.name());
    }
    annotate(out);
    out.end();
    if (field.kind() == Kind.LIST || field.kind() == Kind.MAP) {
      out.element().i32(3, 2).text(4, repeatedName()).i32(5, children.size()).end();
    }
    for (OutputField child : children) {
      child.describe(out);
    }
  }

  /** Writes the count of children (5), the older annotation (6) and the logical type (10). */
  private void annotate(ThriftWriter out) {
    switch (field.kind()) {
      case BOOLEAN, INT, LONG, FLOAT, DOUBLE -> {}
      case RECORD -> out.i32(5, children.size());
      case LIST -> out.i32(5, 1).i32(6, 3).struct(10).struct(3).end().end();
      case MAP -> out.i32(5, 1).i32(6, 1).struct(10).struct(2).end().end();
      case BYTE -> out.i32(6, 15).struct(10).struct(10).i8(1, 8).bool(2, true).end().end();
      case SHORT -> out.i32(6, 16).struct(10).struct(10).i8(1, 16).bool(2, true).end().end();
      case DATE -> out.i32(6, 6).struct(10).struct(6).end().end();
      case DECIMAL, BIG_INTEGER -> {
        out.i32(6, 5).i32(7, scale).i32(8, DECIMAL_DIGITS);
        out.struct(10).struct(5).i32(1, scale).i32(2, DECIMAL_DIGITS).end().end();
      }
      case DATE_TIME, INSTANT -> {
        out.i32(6, 10).struct(10).struct(8).bool(1, field.kind() == Kind.INSTANT);
        out.struct(2).struct(2).end().end().end().end(); // Microseconds.
      }
      default -> out.i32(6, 0).struct(10).struct(1).end().end(); // A string.
    }
  }

  private String repeatedName() {
    return field.kind() == Kind.LIST ? "list" : "key_value";
  }

  private String label() {
    return "column " + TableException.quote(String.join(".", path));
  }
}

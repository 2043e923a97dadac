package dev.bykey.formats.internal.parquet;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** A node of a file's schema. Only a leaf has values of its own. Set up by {@link Schema}. */
final class Field implements Serializable {
  private static final long serialVersionUID = 1;

  /** How values are stored, in the order of the format's numbers. */
  enum Physical {
    BOOLEAN,
    INT32,
    INT64,
    INT96,
    FLOAT,
    DOUBLE,
    BYTE_ARRAY,
    FIXED_LEN_BYTE_ARRAY
  }

  /** What they mean. */
  enum Kind {
    BOOLEAN,
    INTEGER,
    UNSIGNED,
    DECIMAL,
    FLOAT16,
    FLOAT,
    DOUBLE,
    DATE,
    TIME,
    TIMESTAMP,
    INTERVAL,
    UUID,
    STRING,
    BINARY,
    STRUCT,
    LIST,
    MAP,
    VARIANT
  }

  final ArrayList<Field> children = new ArrayList<>();
  String name = "";
  Physical physical = Physical.BYTE_ARRAY;
  Kind kind = Kind.STRING;

  /** The bytes of a plain value, or 0 if that varies. */
  int width;

  /** The decimals of a number, or of a time's seconds. */
  int scale;

  boolean utc;

  /** Whether the text of a negative zero has its sign. */
  boolean signedZero;

  boolean repeated;

  /** The definition level from which on this field is there. */
  int definition;

  /** How many of this field and those above it are repeated. */
  int repetition;

  /** The place of this leaf, or of the first one below, among the file's leaves. */
  int firstLeaf;

  int leafCount;

  boolean isLeaf() {
    return kind.compareTo(Kind.STRUCT) < 0;
  }

  /** Whether each row has one value or none. */
  boolean isFlat() {
    return isLeaf() && repetition == 0;
  }

  boolean isNumber() {
    return kind.compareTo(Kind.INTEGER) >= 0 && kind.compareTo(Kind.DOUBLE) <= 0;
  }

  /** Whether a value is held as a range of bytes, and not in a word. */
  boolean hasBytes() {
    return physical == Physical.INT96 || physical.compareTo(Physical.BYTE_ARRAY) >= 0;
  }

  /** Adds this field and all below it. */
  List<Field> addTo(List<Field> fields) {
    fields.add(this);
    for (Field child : children) {
      child.addTo(fields);
    }
    return fields;
  }

  List<Field> leaves() {
    List<Field> leaves = new ArrayList<>();
    for (Field field : addTo(new ArrayList<>())) {
      if (field.isLeaf()) {
        leaves.add(field);
      }
    }
    return leaves;
  }
}

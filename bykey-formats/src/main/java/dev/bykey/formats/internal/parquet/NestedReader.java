package dev.bykey.formats.internal.parquet;

import static dev.bykey.formats.internal.parquet.DamagedException.check;
import static dev.bykey.internal.data.batch.Column.length;
import static dev.bykey.internal.data.batch.Column.start;
import static dev.bykey.internal.data.batch.Columns.MOST_ROWS;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.formats.internal.parquet.Field.Kind;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** Puts a struct, list or map together from its leaves' entries, as JSON text. */
final class NestedReader extends Source {
  private static final int FULL_BYTES = 1 << 18;
  private static final String DISAGREE = "the levels of a nested column disagree";

  private final Field column;
  private final LeafReader[] leaves;

  /** For each leaf, the next entry of its batch, and how many that has. */
  private final int[] next;

  private final int[] sizes;
  private final Buffer json;
  private final long[] cells = new long[MOST_ROWS];
  private int rows;

  NestedReader(Field column, List<LeafReader> leaves, List<String> nullTexts, Allowance allowance) {
    super(new Values(new Field(), nullTexts, allowance));
    this.column = column;
    this.leaves = leaves.toArray(new LeafReader[0]);
    next = new int[leaves.size()];
    sizes = new int[leaves.size()];
    json = new Buffer(allowance);
  }

  /** Adds a row to the batch, and says whether there is room for more. */
  boolean readRow() throws IOException {
    int start = json.size;
    // A repeated field without a value is an empty list, so only its parents can make it null.
    if (definition(column) < column.definition - (column.repeated ? 1 : 0)) {
      skip(column, 0);
    } else {
      addField(column, 0);
    }
    cells[rows++] = Values.range(start, json.size - start);
    return json.size < FULL_BYTES;
  }

  void endBatch() throws IOException {
    System.arraycopy(cells, 0, values.reset(json.bytes, rows), 0, rows);
    for (int row = 0; row < rows; row++) {
      ids[row] = length(cells[row]) == 0 ? rows : row;
    }
    rows = 0;
    json.size = 0;
  }

  void endGroup() throws IOException {
    for (int leaf = 0; leaf < leaves.length; leaf++) {
      check(!hasEntry(leaf), "a nested column has more rows than its row group");
    }
  }

  /** The entries that this takes first must have the given repetition level. */
  private void addField(Field field, int level) throws IOException {
    if (field.repeated) {
      addItems(field, field, false, level);
    } else if (definition(field) < field.definition) {
      skip(field, level);
      json.add("null");
    } else {
      addPresent(field, level);
    }
  }

  private void addPresent(Field field, int level) throws IOException {
    if (field.isLeaf()) {
      addValue(field, level);
    } else if (field.kind == Kind.STRUCT) {
      char before = '{';
      for (Field child : field.children) {
        json.add(before);
        byte[] name = child.name.getBytes(UTF_8);
        addString(name, 0, name.length);
        json.add(':');
        addField(child, level);
        before = ',';
      }
      json.add('}');
    } else {
      Field item = field.children.get(0);
      boolean isMap = field.kind == Kind.MAP;
      addItems(item, isMap ? item : element(field, item), isMap, level);
    }
  }

  /** The format's rules for older lists, whose repeated field is itself the element. */
  private static Field element(Field list, Field item) {
    boolean older =
        item.children.size() != 1
            || item.children.get(0).repeated
            || item.name.equals("array")
            || item.name.equals(list.name + "_tuple");
    return older ? item : item.children.get(0);
  }

  private void addItems(Field item, Field element, boolean isMap, int level) throws IOException {
    json.add(isMap ? '{' : '[');
    if (definition(item) < item.definition) {
      skip(item, level);
    } else {
      int leaf = place(item);
      for (int first = level; ; first = item.repetition) {
        if (isMap) {
          addEntry(item, first);
        } else if (element == item) {
          addPresent(item, first);
        } else {
          addField(element, first);
        }
        if (!hasEntry(leaf) || leaves[leaf].repetitions[next[leaf]] != item.repetition) {
          break;
        }
        json.add(',');
      }
    }
    json.add(isMap ? '}' : ']');
  }

  private void addEntry(Field entry, int level) throws IOException {
    int start = json.size;
    addField(entry.children.get(0), level);
    if (json.bytes[start] != '"') { // JSON has no other keys than strings.
      byte[] key = Arrays.copyOfRange(json.bytes, start, json.size);
      json.size = start;
      addString(key, 0, key.length);
    }
    json.add(':');
    if (entry.children.size() == 2) {
      addField(entry.children.get(1), level);
    } else {
      json.add("null");
    }
  }

  private void addValue(Field field, int level) throws IOException {
    check(definition(field) == field.definition, DISAGREE);
    LeafReader leaf = leaves[place(field)];
    long range = leaf.values.texts()[leaf.ids[take(place(field), level)]];
    if (range == Values.BAD_TEXT) {
      throw new IOException(leaf.values.textProblem());
    }
    byte[] bytes = leaf.values.textBytes;
    int end = start(range) + length(range);
    // NaN and Infinity are no JSON numbers.
    if (field.kind == Kind.BOOLEAN || (field.isNumber() && bytes[end - 1] <= '9')) {
      json.add(bytes, start(range), length(range));
    } else {
      addString(bytes, start(range), end);
    }
  }

  private void addString(byte[] bytes, int from, int to) throws IOException {
    json.add('"');
    int plain = from;
    for (int i = from; i < to; i++) {
      byte c = bytes[i];
      if (c == '"' || c == '\\' || (c >= 0 && c < ' ')) {
        json.add(bytes, plain, i - plain);
        plain = i + 1;
        int known = "\"\\\b\t\n\f\r".indexOf(c);
        json.add(
            known >= 0
                ? "\\" + "\"\\btnfr".charAt(known)
                : "\\u00" + HexFormat.of().withUpperCase().toHexDigits(c));
      }
    }
    json.add(bytes, plain, to - plain);
    json.add('"');
  }

  /** Passes the one entry that each leaf has for a field that is not there. */
  private void skip(Field field, int level) throws IOException {
    for (int leaf = place(field), end = leaf + field.leafCount; leaf < end; leaf++) {
      check(definition(leaf) < field.definition, DISAGREE);
      take(leaf, level);
    }
  }

  private int take(int leaf, int level) throws IOException {
    check(leaves[leaf].repetitions[next[leaf]] == level, DISAGREE);
    return next[leaf]++;
  }

  private int definition(Field field) throws IOException {
    return definition(place(field));
  }

  private int definition(int leaf) throws IOException {
    check(hasEntry(leaf), "a nested column has fewer rows than its row group");
    LeafReader reader = leaves[leaf];
    return reader.allDefined ? reader.leaf.definition : reader.definitions[next[leaf]];
  }

  private boolean hasEntry(int leaf) throws IOException {
    if (next[leaf] == sizes[leaf]) {
      next[leaf] = 0;
      sizes[leaf] = Math.min(leaves[leaf].available(), MOST_ROWS);
      if (sizes[leaf] > 0) {
        leaves[leaf].read(sizes[leaf]);
      }
    }
    return next[leaf] < sizes[leaf];
  }

  private int place(Field field) {
    return field.firstLeaf - column.firstLeaf;
  }
}

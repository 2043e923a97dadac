package dev.bykey.formats.internal.parquet;

import static dev.bykey.formats.internal.parquet.DamagedException.check;
import static dev.bykey.formats.internal.parquet.Thrift.STOP;

import dev.bykey.formats.TableException;
import dev.bykey.formats.UnknownColumnException;
import dev.bykey.formats.internal.WantedColumns;
import dev.bykey.formats.internal.parquet.Field.Kind;
import dev.bykey.formats.internal.parquet.Field.Physical;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file's tree of fields. The numbers in the switches are those of {@code parquet.thrift}. */
final class Schema {
  private static final int MAX_DEPTH = 100;
  private static final int MAX_SCALE = 1000;
  private static final int FIELD_BYTES = 200;
  private static final int MOST_LISTED = 1000;
  private static final String MALFORMED = "its schema is malformed";

  final Field root;
  private final Thrift in;
  private final Allowance allowance;
  private int fieldsLeft;
  private int leaves;

  Schema(Thrift in, Allowance allowance) throws IOException {
    this.in = in;
    this.allowance = allowance;
    fieldsLeft = in.structs();
    root = readField(new Field(), 0);
    check(fieldsLeft == 0, MALFORMED);
  }

  /** The field at a dotted path, whose dots may also be part of a field's own name. */
  @Nullable Field find(String file, String column, WantedColumns wanted) {
    Field field = find(file, root, column, wanted);
    if (field == null && wanted.isRequired(column)) {
      throw new UnknownColumnException(file, column, paths(root, "", new ArrayList<>()));
    }
    return field;
  }

  private static @Nullable Field find(
      String file, Field struct, String path, WantedColumns wanted) {
    List<String> names = new ArrayList<>();
    for (Field child : struct.children) {
      names.add(child.name);
    }
    for (int end = path.length(); end >= 0; end = path.lastIndexOf('.', end - 1)) {
      String name = path.substring(0, end);
      List<Integer> places = wanted.places(name, names);
      if (places.size() > 1) {
        throw new TableException(file + " has several columns named " + TableException.quote(name));
      } else if (places.size() == 1) {
        Field child = struct.children.get(places.get(0));
        if (end == path.length()) {
          return child;
        }
        Field below = hasPaths(child) ? find(file, child, path.substring(end + 1), wanted) : null;
        if (below != null) {
          return below;
        }
      }
    }
    return null;
  }

  private static boolean hasPaths(Field field) {
    return field.kind == Kind.STRUCT && !field.repeated;
  }

  static List<String> paths(Field struct, String prefix, List<String> paths) {
    for (int i = 0; i < struct.children.size() && paths.size() < MOST_LISTED; i++) {
      Field child = struct.children.get(i);
      String path = prefix + child.name;
      paths.add(path);
      if (hasPaths(child) && path.length() < MOST_LISTED) {
        paths(child, path + ".", paths);
      }
    }
    return paths;
  }

  @SuppressWarnings("EnumOrdinal") // The format fixes that order.
  private Field readField(Field parent, int depth) throws IOException {
    check(fieldsLeft-- > 0, MALFORMED);
    if (depth > MAX_DEPTH) {
      throw new IOException("its schema is past the limit of " + MAX_DEPTH + " levels");
    }
    allowance.take(FIELD_BYTES);
    Field field = new Field();
    int physical = -1;
    int repetition = 0;
    int children = 0;
    Kind annotation = null;
    for (int id = in.field(0); id != STOP; id = in.field(id)) {
      switch (id) {
        case 1 -> physical = in.count();
        case 2 -> field.width = (int) in.integer();
        case 3 -> repetition = in.count();
        case 4 -> {
          int length = in.textLength();
          allowance.take(4L * length);
          field.name = in.text(length);
        }
        case 5 -> children = in.count();
        case 6 -> annotation = convertedType(field, (int) in.integer());
        case 7 -> {
          int decimals = (int) in.integer();
          field.scale = annotation == Kind.DECIMAL ? decimals : field.scale;
        }
        case 10 -> annotation = logicalType(field, annotation);
        default -> in.skip();
      }
    }
    check(repetition <= 2 && physical < Physical.values().length, MALFORMED);
    field.repeated = depth > 0 && repetition == 2;
    field.definition = parent.definition + (depth > 0 && repetition > 0 ? 1 : 0);
    field.repetition = parent.repetition + (field.repeated ? 1 : 0);
    field.firstLeaf = leaves;
    if (children == 0 && physical >= 0 && depth > 0) {
      setUpLeaf(field, Physical.values()[physical], annotation);
      leaves++;
    } else {
      for (int i = 0; i < children; i++) {
        field.children.add(readField(field, depth + 1));
      }
      field.kind = groupKind(field, annotation);
    }
    field.leafCount = leaves - field.firstLeaf;
    return field;
  }

  /** The older annotation, which a logical type overrides. */
  private static @Nullable Kind convertedType(Field field, int type) {
    if (type >= 7 && type <= 10) {
      field.scale = type % 2 == 1 ? 3 : 6;
      field.utc = true;
    }
    return switch (type) {
      case 0, 4, 19 -> Kind.STRING;
      case 1, 2 -> Kind.MAP;
      case 3 -> Kind.LIST;
      case 5 -> Kind.DECIMAL;
      case 6 -> Kind.DATE;
      case 7, 8 -> Kind.TIME;
      case 9, 10 -> Kind.TIMESTAMP;
      case 11, 12, 13, 14 -> Kind.UNSIGNED;
      case 21 -> Kind.INTERVAL;
      default -> null;
    };
  }

  private @Nullable Kind logicalType(Field field, @Nullable Kind converted) throws IOException {
    Kind kind = converted;
    for (int type = in.struct(); type != STOP; type = in.field(type)) {
      kind =
          switch (type) {
            case 1, 4, 12 -> Kind.STRING;
            case 2 -> Kind.MAP;
            case 3 -> Kind.LIST;
            case 5 -> Kind.DECIMAL;
            case 6 -> Kind.DATE;
            case 7 -> Kind.TIME;
            case 8 -> Kind.TIMESTAMP;
            case 10 -> Kind.INTEGER;
            case 14 -> Kind.UUID;
            case 15 -> Kind.FLOAT16;
            case 16 -> Kind.VARIANT;
            default -> converted;
          };
      boolean isTime = type == 7 || type == 8;
      for (int id = in.struct(); id != STOP; id = in.field(id)) {
        if (type == 5 && id == 1) {
          field.scale = in.count();
        } else if (type == 10 && id == 2) {
          kind = in.bool() ? Kind.INTEGER : Kind.UNSIGNED;
        } else if (isTime && id == 1) {
          field.utc = in.bool();
        } else if (isTime && id == 2) {
          for (int unit = in.struct(); unit != STOP; unit = in.field(unit)) {
            field.scale = 3 * unit;
            in.skip();
          }
        } else {
          in.skip();
        }
      }
    }
    return kind;
  }

  private static Kind groupKind(Field group, @Nullable Kind annotation) {
    boolean wraps = group.children.size() == 1 && group.children.get(0).repeated;
    int parts = wraps ? group.children.get(0).children.size() : 0;
    if (annotation == Kind.VARIANT
        || (annotation == Kind.LIST && wraps)
        || (annotation == Kind.MAP && (parts == 1 || parts == 2))) {
      return annotation;
    }
    return Kind.STRUCT;
  }

  private static void setUpLeaf(Field leaf, Physical physical, @Nullable Kind annotation)
      throws IOException {
    leaf.physical = physical;
    leaf.kind = Kind.BINARY;
    if (physical == Physical.FIXED_LEN_BYTE_ARRAY) {
      check(leaf.width > 0, MALFORMED);
    } else if (physical == Physical.BYTE_ARRAY) {
      leaf.width = 0;
    } else if (physical == Physical.BOOLEAN) {
      leaf.kind = Kind.BOOLEAN;
      leaf.width = 0;
    } else if (physical == Physical.INT96) {
      leaf.kind = Kind.TIMESTAMP;
      leaf.width = 12;
      leaf.scale = 9;
      leaf.utc = true;
      return;
    } else {
      boolean isFloat = physical == Physical.FLOAT;
      leaf.kind = isFloat ? Kind.FLOAT : physical == Physical.DOUBLE ? Kind.DOUBLE : Kind.INTEGER;
      leaf.width = isFloat || physical == Physical.INT32 ? 4 : 8;
    }
    if (annotation != null) {
      check(fits(annotation, leaf), MALFORMED);
      leaf.kind = annotation;
    }
  }

  private static boolean fits(Kind annotation, Field leaf) {
    boolean integer = leaf.kind == Kind.INTEGER;
    boolean binary = leaf.kind == Kind.BINARY;
    if (annotation == Kind.TIME || annotation == Kind.TIMESTAMP) {
      return integer && leaf.scale >= 3 && leaf.scale <= 9;
    } else if (annotation == Kind.DECIMAL) {
      return (integer || binary) && leaf.scale >= 0 && leaf.scale <= MAX_SCALE;
    }
    return (integer && (annotation == Kind.INTEGER || annotation == Kind.UNSIGNED))
        || (integer && annotation == Kind.DATE && leaf.width == 4)
        || (binary && annotation == Kind.STRING)
        || (binary && annotation == Kind.FLOAT16 && leaf.width == 2)
        || (binary && annotation == Kind.INTERVAL && leaf.width == 12)
        || (binary && annotation == Kind.UUID && leaf.width == 16);
  }
}

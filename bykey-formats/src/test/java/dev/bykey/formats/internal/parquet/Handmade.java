package dev.bykey.formats.internal.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A Parquet file with one leaf and one row group, of which a test can set any part. */
final class Handmade {
  static final int INT32 = 1;
  static final int INT64 = 2;
  static final int DOUBLE = 5;
  static final int BYTE_ARRAY = 6;
  static final int FIXED = 7;

  /** A Thrift struct, by field id. */
  record Struct(Map<Integer, Object> fields) {
    Struct with(Object... idsAndValues) {
      for (int i = 0; i < idsAndValues.length; i += 2) {
        fields.put((Integer) idsAndValues[i], idsAndValues[i + 1]);
      }
      return this;
    }
  }

  /** Bytes that stand for a Thrift value of some type. */
  static final class Raw {
    final int type;
    final byte[] bytes;

    Raw(int type, byte[] bytes) {
      this.type = type;
      this.bytes = bytes;
    }
  }

  final List<Struct> schema = new ArrayList<>();
  final Struct metadata;
  final Struct chunk;
  final Struct group;
  final Struct footer;
  private final ByteArrayOutputStream pages = new ByteArrayOutputStream();

  /** The leaf is required and named v, unless its fields say otherwise. */
  Handmade(long rows, int type, Object... leafFields) {
    schema.add(struct(4, "root", 5, 1));
    schema.add(struct(1, type, 3, 0, 4, "v").with(leafFields));
    metadata = struct(1, type, 4, 0, 5, rows, 9, 4L);
    chunk = struct(3, metadata);
    group = struct(1, List.of(chunk), 3, rows);
    footer = struct(1, 1, 2, schema, 3, rows, 4, List.of(group));
  }

  Handmade page(int entries, int encoding, byte[] body, Object... headerFields) {
    Struct details = struct(1, entries, 2, encoding, 3, 3, 4, 3);
    return page(struct(1, 0, 2, body.length, 5, details).with(headerFields), body);
  }

  Handmade dictionary(int entries, byte[] body) {
    return page(struct(1, 2, 2, body.length, 7, struct(1, entries, 2, 0)), body);
  }

  Handmade page(Struct header, byte[] body) {
    header.fields.putIfAbsent(3, body.length);
    write(header, pages);
    pages.writeBytes(body);
    return this;
  }

  Handmade codec(int codec) {
    metadata.with(4, codec);
    return this;
  }

  byte[] toBytes() {
    ByteArrayOutputStream tail = new ByteArrayOutputStream();
    write(footer, tail);
    return join("PAR1", pages.toByteArray(), tail.toByteArray(), tail.size(), "PAR1");
  }

  static Struct struct(Object... idsAndValues) {
    return new Struct(new TreeMap<>()).with(idsAndValues);
  }

  static byte[] bytes(int... values) {
    byte[] bytes = new byte[values.length];
    for (int i = 0; i < values.length; i++) {
      bytes[i] = (byte) values[i];
    }
    return bytes;
  }

  /** Bytes and text as they are, and numbers in their plain encoding. */
  static byte[] join(Object... parts) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (Object part : parts) {
      ByteBuffer word = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
      if (part instanceof Integer number) {
        out.write(word.putInt(number).array(), 0, 4);
      } else if (part instanceof Long number) {
        out.writeBytes(word.putLong(number).array());
      } else if (part instanceof Double number) {
        out.writeBytes(word.putDouble(number).array());
      } else {
        out.writeBytes(part instanceof String text ? text.getBytes(UTF_8) : (byte[]) part);
      }
    }
    return out.toByteArray();
  }

  static byte[] varint(long value) {
    return value >>> 7 == 0
        ? bytes((int) value)
        : join(bytes((int) value | 0x80), varint(value >>> 7));
  }

  private static void write(Object value, ByteArrayOutputStream out) {
    if (value instanceof Number number) {
      out.writeBytes(varint((number.longValue() << 1) ^ (number.longValue() >> 63)));
    } else if (value instanceof String text) {
      out.writeBytes(join(varint(join(text).length), text));
    } else if (value instanceof Raw raw) {
      out.writeBytes(raw.bytes);
    } else if (value instanceof List<?> list) {
      out.writeBytes(join(bytes(0xFC), varint(list.size())));
      list.forEach(element -> write(element, out));
    } else if (value instanceof Struct struct) {
      struct.fields.forEach(
          (id, field) -> {
            out.write(type(field));
            write(id, out);
            write(field, out);
          });
      out.write(0);
    }
  }

  private static int type(Object value) {
    if (value instanceof Boolean flag) {
      return flag ? 1 : 2;
    } else if (value instanceof Number) {
      return value instanceof Long ? 6 : 5;
    } else if (value instanceof Raw raw) {
      return raw.type;
    }
    return value instanceof String ? 8 : value instanceof List ? 9 : 12;
  }
}

package dev.bykey.formats.internal.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.internal.util.ByteSink;

/** Writes a struct in Thrift's compact protocol. Fields come by rising id, at most 15 apart. */
final class ThriftWriter {
  private final ByteSink out;

  /** The last field's id in each open struct, a byte each, with the innermost lowest. */
  private long ids;

  ThriftWriter(ByteSink out) {
    this.out = out;
  }

  ThriftWriter bool(int id, boolean value) {
    return field(id, value ? Thrift.TRUE : Thrift.FALSE);
  }

  ThriftWriter i8(int id, int value) {
    field(id, Thrift.BYTE).out.write(value);
    return this;
  }

  ThriftWriter i32(int id, int value) {
    return field(id, Thrift.I32).element(value);
  }

  ThriftWriter i64(int id, long value) {
    return field(id, Thrift.I64).element(value);
  }

  ThriftWriter binary(int id, byte[] value) {
    return field(id, Thrift.BINARY).element(value);
  }

  ThriftWriter text(int id, String value) {
    return binary(id, value.getBytes(UTF_8));
  }

  /** Opens a struct, which {@link #end} closes. */
  ThriftWriter struct(int id) {
    return field(id, Thrift.STRUCT).element();
  }

  /** So many elements must follow. */
  ThriftWriter list(int id, int type, int size) {
    field(id, Thrift.LIST).out.write(Math.min(size, 15) << 4 | type);
    if (size >= 15) {
      varint(out, size);
    }
    return this;
  }

  /** Opens a struct in a list. */
  ThriftWriter element() {
    ids <<= Byte.SIZE;
    return this;
  }

  ThriftWriter element(long value) {
    varint(out, (value << 1) ^ (value >> 63));
    return this;
  }

  ThriftWriter element(byte[] value) {
    varint(out, value.length);
    out.write(value, 0, value.length);
    return this;
  }

  ThriftWriter end() {
    out.write(Thrift.STOP);
    ids >>>= Byte.SIZE;
    return this;
  }

  static void varint(ByteSink out, long value) {
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      out.write((int) rest | 0x80);
    }
    out.write((int) rest);
  }

  private ThriftWriter field(int id, int type) {
    int step = id - (int) (ids & 0xFF);
    out.write(step << 4 | type);
    ids += step;
    return this;
  }
}

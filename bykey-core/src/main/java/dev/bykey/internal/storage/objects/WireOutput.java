package dev.bykey.internal.storage.objects;

import dev.bykey.ByKeyException;
import dev.bykey.internal.util.Bytes;
import java.lang.reflect.Array;
import java.util.Arrays;

/** Writes the format's numbers and strings to a growing array. */
final class WireOutput {
  private static final int MAX_SIZE = Integer.MAX_VALUE - 1024;

  /** Room for any number, and the spare bytes that a {@link WireInput} needs after it. */
  private static final int SLACK = 24;

  byte[] bytes = new byte[256];
  int size;

  private byte[] reserve(long count) {
    if (count > bytes.length - SLACK - size) {
      grow(size + count);
    }
    return bytes;
  }

  private void grow(long needed) {
    if (needed > MAX_SIZE) {
      throw new ByKeyException("an element of an object file is limited to 2 GB");
    }
    bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_SIZE, needed + size / 2 + 256) + SLACK);
  }

  void tag(int tag) {
    reserve(0)[size++] = (byte) tag;
  }

  void unsigned(long number) {
    byte[] to = reserve(0);
    int at = size;
    long rest = number;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      to[at++] = (byte) (rest | 0x80);
    }
    to[at] = (byte) rest;
    size = at + 1;
  }

  void signed(long number) {
    unsigned((number << 1) ^ (number >> 63));
  }

  void int32(int number) {
    Bytes.putLong(reserve(0), size, number);
    size += Integer.BYTES;
  }

  void int64(long number) {
    Bytes.putLong(reserve(0), size, number);
    size += Long.BYTES;
  }

  void counted(byte[] content) {
    unsigned(content.length);
    System.arraycopy(content, 0, reserve(content.length), size, content.length);
    size += content.length;
  }

  /** With its tag. Unlike UTF-8, this keeps lone surrogates. */
  void string(String text) {
    int start = size;
    int length = text.length();
    tag(Format.LATIN1);
    unsigned(length);
    byte[] to = reserve(length);
    int at = size;
    int bits = 0;
    for (int i = 0; i < length; i++) {
      char unit = text.charAt(i);
      bits |= unit;
      to[at + i] = (byte) unit;
    }
    size = at + length;
    if (bits > 0xFF) {
      bytes[start] = Format.UTF16;
      size = at;
      for (int i = 0; i < length; i++) {
        unsigned(text.charAt(i));
      }
    }
  }

  void primitives(Object array) {
    if (array instanceof byte[] all) {
      counted(all);
      return;
    }
    unsigned(Array.getLength(array));
    if (array instanceof double[] all) {
      for (double item : all) {
        int64(Double.doubleToRawLongBits(item));
      }
    } else if (array instanceof long[] all) {
      for (long item : all) {
        signed(item);
      }
    } else if (array instanceof int[] all) {
      for (int item : all) {
        signed(item);
      }
    } else if (array instanceof float[] all) {
      for (float item : all) {
        int32(Float.floatToRawIntBits(item));
      }
    } else if (array instanceof short[] all) {
      for (short item : all) {
        signed(item);
      }
    } else if (array instanceof char[] all) {
      for (char item : all) {
        signed(item);
      }
    } else {
      for (boolean item : (boolean[]) array) {
        tag(item ? 1 : 0);
      }
    }
  }
}

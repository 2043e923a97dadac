package dev.bykey.internal.storage.objects;

import dev.bykey.internal.util.Bytes;
import java.lang.reflect.Array;
import java.util.Arrays;

/** Reads what a {@link WireOutput} wrote, from an array with eight spare bytes. */
final class WireInput {
  byte[] bytes;
  int at;
  int end;

  WireInput(byte[] bytes, int at, int end) {
    this.bytes = bytes;
    this.at = at;
    this.end = end;
  }

  long unsigned() {
    byte[] from = bytes;
    int next = at;
    byte last = from[next++];
    long number = last & 0x7F;
    for (int shift = 7; last < 0; shift += 7) {
      last = from[next++];
      number |= (last & 0x7FL) << shift;
    }
    at = next;
    return number;
  }

  long signed() {
    long number = unsigned();
    return (number >>> 1) ^ -(number & 1);
  }

  /** A number of things that take at least a byte each, so that none asks for much memory. */
  int count() {
    long count = unsigned();
    if (count < 0 || count > end - at) {
      throw Format.damaged("a length reaches past its block");
    }
    return (int) count;
  }

  int int32() {
    at += Integer.BYTES;
    return (int) Bytes.getLong(bytes, at - Integer.BYTES);
  }

  long int64() {
    at += Long.BYTES;
    return Bytes.getLong(bytes, at - Long.BYTES);
  }

  byte[] take(int length) {
    at += length;
    return Arrays.copyOfRange(bytes, at - length, at);
  }

  String string() {
    return unsigned() == Format.LATIN1 ? latin1() : utf16();
  }

  @SuppressWarnings("deprecation") // It is meant for just this, and small enough to inline.
  String latin1() {
    int length = count();
    at += length;
    return new String(bytes, 0, at - length, length);
  }

  String utf16() {
    char[] units = new char[count()];
    for (int i = 0; i < units.length; i++) {
      units[i] = (char) unsigned();
    }
    return new String(units);
  }

  Object primitives(Class<?> element, int length) {
    if (element == byte.class) {
      return take(length);
    }
    Object array = Array.newInstance(element, length);
    if (array instanceof double[] all) {
      for (int i = 0; i < length; i++) {
        all[i] = Double.longBitsToDouble(int64());
      }
    } else if (array instanceof long[] all) {
      for (int i = 0; i < length; i++) {
        all[i] = signed();
      }
    } else if (array instanceof int[] all) {
      for (int i = 0; i < length; i++) {
        all[i] = (int) signed();
      }
    } else if (array instanceof float[] all) {
      for (int i = 0; i < length; i++) {
        all[i] = Float.intBitsToFloat(int32());
      }
    } else if (array instanceof short[] all) {
      for (int i = 0; i < length; i++) {
        all[i] = (short) signed();
      }
    } else if (array instanceof char[] all) {
      for (int i = 0; i < length; i++) {
        all[i] = (char) signed();
      }
    } else {
      for (int i = 0; i < length; i++) {
        ((boolean[]) array)[i] = unsigned() != 0;
      }
    }
    return array;
  }
}

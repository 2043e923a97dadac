package dev.bykey.internal.storage.objects;

import dev.bykey.ByKeyException;
import dev.bykey.Pair;
import dev.bykey.internal.data.codec.DeepStack;
import dev.bykey.internal.data.types.Classes;
import dev.bykey.internal.data.types.ConstantFields;
import dev.bykey.internal.data.types.InstanceField;
import dev.bykey.internal.data.types.Keys;
import dev.bykey.internal.data.types.Layout;
import dev.bykey.internal.data.types.Numbering;
import dev.bykey.internal.data.types.SerialType;
import dev.bykey.internal.data.types.Type;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Writes the elements of one file, each on its own, and gathers their classes. For one thread. */
final class ElementWriter {
  /** From this length on, a string that an element holds twice is written once. */
  private static final int LONG_STRING = 256;

  /** The file's table of classes. */
  final List<Shape> shapes = new ArrayList<>();

  private final WireOutput out;
  private final Numbering numbering = new Numbering();
  private final ClassFinder classes = ClassFinder.trusting();

  /** By class, or by constant for an enum. */
  private final IdentityHashMap<Object, Shape> known = new IdentityHashMap<>();

  private final Set<Class<?>> streamed = new HashSet<>();

  /** The constants whose equality is their identity. */
  private final IdentityHashMap<Object, Field> constants = new IdentityHashMap<>();

  /** Objects of this element that may not come back equal. */
  private final List<Object> doubtful = new ArrayList<>();

  private @Nullable Class<?> lastClass;
  private @Nullable Shape lastShape;
  private boolean readsBack;
  private boolean streamsKeepParts;
  private int customized;
  private int depth;
  private int maxDepth = Format.USUAL_DEPTH;

  ElementWriter(WireOutput out) {
    this.out = out;
  }

  /** Whether two objects are equal, or would be written alike. */
  static boolean haveSameContent(@Nullable Object left, @Nullable Object right) {
    if (equal(left, right)) {
      return true;
    }
    WireOutput both = new WireOutput();
    ElementWriter writer = new ElementWriter(both);
    writer.maxDepth = Format.MAX_DEPTH;
    writer.write(left);
    int middle = both.size;
    writer.numbering.clear();
    writer.write(right);
    return Arrays.equals(both.bytes, 0, middle, both.bytes, middle, both.size);
  }

  /** The same for two objects of one class, of which one may be a constant. */
  static boolean haveSameFields(Object left, Object right) {
    for (InstanceField field : Layout.of(left.getClass()).parts()) {
      if (!haveSameContent(field.get(left), field.get(right))) {
        return false;
      }
    }
    return true;
  }

  /** False also where {@code equals} cannot cope, as with a list that holds itself. */
  private static boolean equal(@Nullable Object left, @Nullable Object right) {
    try {
      return Keys.equal(left, right);
    } catch (RuntimeException | StackOverflowError e) {
      return false;
    }
  }

  void writeElement(@Nullable Object element) {
    int start = out.size;
    try {
      if (element instanceof Pair<?, ?> pair) {
        out.tag(Format.PAIR);
        write(pair.first());
        write(pair.second());
      } else {
        write(element);
      }
      if (readsBack) {
        readBack(start);
      }
      numbering.clear();
    } catch (Retry | StackOverflowError e) {
      out.size = start;
      writeAgain(Objects.requireNonNull(element), e);
    }
  }

  private void writeAgain(Object element, Error reason) {
    numbering.clear();
    doubtful.clear();
    depth = 0;
    if (reason == Retry.LOSSY_CLASS) {
      writeElement(element);
    } else if (reason == Retry.STREAM_CYCLE) {
      streamsKeepParts = true;
      writeElement(element);
      streamsKeepParts = false;
    } else if (maxDepth == Format.MAX_DEPTH) {
      throw Shape.refusal(
          element.getClass(), "it is nested more than " + Format.MAX_DEPTH + " deep");
    } else {
      maxDepth = Format.MAX_DEPTH;
      DeepStack.call(Executors.callable(() -> writeElement(element)));
      maxDepth = Format.USUAL_DEPTH;
    }
  }

  /** Fails today, not on the day when the file is needed, if the element does not come back. */
  private void readBack(int start) {
    readsBack = false;
    List<Object> changed = new ArrayList<>();
    ByKeyException failure = null;
    try {
      @Nullable Object[] copies = copies(start);
      for (Object original : doubtful) {
        int number = numbering.find(original);
        // If even two copies differ, equality rests on identity somewhere, and proves nothing.
        if (number >= 0
            && !equal(original, copies[number])
            && equal(copies[number], copies(start)[number])) {
          changed.add(original);
          failure =
              Shape.refusal(
                  original.getClass(), "it does not come back equal; check how it is serialized");
        }
      }
    } catch (ByKeyException e) {
      changed.addAll(doubtful);
      failure = new ByKeyException("cannot save what could not be read back: " + e.getMessage(), e);
    }
    doubtful.clear();
    if (failure != null) {
      if (storeByFields(changed)) {
        throw Retry.LOSSY_CLASS;
      }
      throw failure;
    }
  }

  private @Nullable Object[] copies(int start) {
    return new ElementReader(new WireInput(out.bytes, start, out.size), shapes, classes)
        .readNumbered();
  }

  /** Gives up on these objects' own serialization; false if that changes nothing. */
  private boolean storeByFields(List<Object> objects) {
    boolean any = false;
    for (Object object : objects) {
      Class<?> type = object.getClass();
      if (Type.of(type) instanceof SerialType serial
          && serial.byFields != null
          && shapeOf(type).kind == Shape.SERIAL) {
        known.put(type, listed(Shape.of(Shape.PLAIN, type)));
        lastClass = null;
        any = true;
      }
    }
    return any;
  }

  void write(@Nullable Object value) {
    if (value instanceof String text && text.length() < LONG_STRING) {
      out.string(text);
    } else if (value instanceof Long number) {
      whole(Format.LONG, number);
    } else if (value instanceof Integer number) {
      whole(Format.INT, number);
    } else if (value instanceof Double number) {
      real(number);
    } else if (value == null) {
      out.tag(Format.NULL);
    } else if (value.getClass() == lastClass && lastShape != null) {
      writeObject(value, lastShape);
    } else {
      writeOther(value);
    }
  }

  private void whole(int tag, long number) {
    out.tag(tag);
    out.signed(number);
  }

  private void real(double number) {
    out.tag(Format.DOUBLE);
    out.int64(Double.doubleToRawLongBits(number));
  }

  private void writeOther(Object value) {
    if (value instanceof Boolean truth) {
      out.tag(truth ? Format.TRUE : Format.FALSE);
    } else if (value instanceof Enum<?> constant) {
      Shape shape = known.get(constant);
      if (shape == null) {
        shape = listed(Shape.of(constant));
        known.put(constant, shape);
      }
      out.unsigned(shape.tag);
    } else if (value instanceof Float number) {
      out.tag(Format.FLOAT);
      out.int32(Float.floatToRawIntBits(number));
    } else if (value instanceof Byte number) {
      whole(Format.BYTE, number);
    } else if (value instanceof Short number) {
      whole(Format.SHORT, number);
    } else if (value instanceof Character unit) {
      whole(Format.CHAR, unit);
    } else if (value instanceof Class<?> type) {
      out.tag(Format.CLASS);
      writeName(type);
    } else if (value instanceof String text) {
      writeLongString(text);
    } else {
      Shape shape = shapeOf(value.getClass());
      lastClass = value.getClass();
      lastShape = shape;
      writeObject(value, shape);
    }
  }

  private void writeName(Class<?> type) {
    Shape.requireLastingName(type);
    classes.add(type);
    out.string(type.getName());
  }

  private void writeLongString(String text) {
    int number = numbering.find(text);
    if (number >= 0) {
      out.tag(Format.SEEN);
      out.unsigned(number);
    } else {
      numbering.add(text, true);
      out.tag(Format.NUMBERED_STRING);
      out.string(text);
    }
  }

  private Shape shapeOf(Class<?> type) {
    Shape shape = known.get(type);
    if (shape == null) {
      shape = listed(Shape.of(type));
      known.put(type, shape);
      if (shape.kind == Shape.PLAIN && Type.of(type).isUnchanging() && !Classes.hasEquals(type)) {
        for (Field field : ConstantFields.of(type)) {
          Object constant = ConstantFields.constant(field, type);
          if (constant != null) {
            constants.putIfAbsent(constant, field);
          }
        }
      }
    }
    return shape;
  }

  private Shape listed(Shape shape) {
    classes.add(shape.type);
    shape.tag = Format.FIRST_SHAPE + shapes.size();
    shapes.add(shape);
    readsBack |= shape.kind == Shape.RECORD || shape.kind == Shape.SERIAL;
    return shape;
  }

  private void writeObject(Object value, Shape shape) {
    if (shape.kind == Shape.PLAIN && !constants.isEmpty()) {
      markConstant(value);
    }
    int number = numbering.find(value);
    if (number < 0) {
      number = numbering.add(value, shape.kind == Shape.PLAIN || shape.kind == Shape.ARRAY);
    } else if (refersBack(value, shape, number)) {
      return;
    }
    if (++depth > maxDepth) {
      throw Retry.TOO_DEEP;
    }
    out.unsigned(shape.tag);
    try {
      if (shape.kind == Shape.RECORD) {
        writeFields(value, shape.fields);
      } else {
        writeContent(value, shape, number);
      }
    } catch (ReflectiveOperationException e) {
      throw Shape.refusal(value.getClass(), "reading its fields failed with " + e);
    }
    depth--;
    numbering.setBuilt(number, true);
  }

  private void markConstant(Object value) {
    Field field = constants.get(value);
    if (field != null) {
      out.tag(Format.CONSTANT);
      out.string(field.getDeclaringClass().getName());
      out.string(field.getName());
    }
  }

  /** False if the object must be written once more, to close a cycle. */
  private boolean refersBack(Object value, Shape shape, int number) {
    boolean built = numbering.isBuilt(number);
    if (built
        || shape.kind == Shape.RECORD
        || (shape.form != null && shape.form.making == Form.Making.FIXED)) {
      out.tag(built ? Format.SEEN : Format.AGAIN);
      out.unsigned(number);
      readsBack |= !built;
      return built;
    } else if (shape.kind == Shape.SERIAL && !streamsKeepParts) {
      throw Retry.STREAM_CYCLE;
    }
    throw Shape.refusal(
        value.getClass(), "it is rebuilt from its parts, and one of them points back at it");
  }

  private void writeContent(Object value, Shape shape, int number)
      throws ReflectiveOperationException {
    if (shape.form != null) {
      writeParts(value, shape.form, number);
    } else if (value instanceof Object[] items) {
      out.unsigned(items.length);
      for (Object item : items) {
        write(item);
      }
    } else if (shape.kind == Shape.ARRAY) {
      out.primitives(value);
    } else {
      if (shape.kind == Shape.SERIAL) {
        writeStream(value);
      }
      writeFields(value, shape.fields);
      if (shape.transients.length > 0) {
        writeTransients(value, shape.transients);
      }
    }
  }

  private void writeParts(Object value, Form form, int number) throws ReflectiveOperationException {
    if (form.making == Form.Making.ORDERED) {
      write(form.orderOf(value));
    }
    if (form.isFilled()) {
      numbering.setBuilt(number, true);
    }
    Collection<?> parts = form.partsOf(value);
    int unwritten = parts.size();
    out.unsigned(unwritten);
    for (Object part : parts) {
      write(part);
      unwritten--;
    }
    if (unwritten != 0) {
      throw Shape.refusal(value.getClass(), "it changed while it was being written");
    }
  }

  private void writeFields(Object owner, InstanceField[] fields) throws IllegalAccessException {
    for (InstanceField each : fields) {
      Field field = each.field();
      Class<?> type = field.getType();
      if (type == long.class) {
        whole(Format.LONG, field.getLong(owner));
      } else if (type == int.class) {
        whole(Format.INT, field.getInt(owner));
      } else if (type == double.class) {
        real(field.getDouble(owner));
      } else {
        write(field.get(owner));
      }
    }
  }

  /** All or none, since one often says whether another has been worked out. */
  private void writeTransients(Object owner, InstanceField[] fields) throws IllegalAccessException {
    int size = out.size;
    int objects = numbering.count();
    int ownDepth = depth;
    try {
      out.tag(Format.TRUE);
      writeFields(owner, fields);
    } catch (ByKeyException e) {
      out.size = size;
      numbering.truncate(objects);
      depth = ownDepth;
      out.tag(Format.FALSE);
      doubt(owner);
    }
  }

  private void writeStream(Object value) {
    int before = customized;
    customized +=
        SerialType.isCustomized(value.getClass()) && !Classes.isJdk(value.getClass()) ? 1 : 0;
    byte[] stream = SerialStreams.write(value, this);
    out.tag(Format.NULL);
    out.counted(stream);
    // A stream hands a part over as its stand-in, so only the holder can be compared.
    if (customized != before || streamsKeepParts) {
      doubt(value);
    }
  }

  private void doubt(Object value) {
    if (Classes.hasEquals(value.getClass())) {
      doubtful.add(value);
      readsBack = true;
    }
  }

  /** Whether a stream should hold this part itself, as it must if the part points back. */
  boolean leavesToStream(Object part) {
    if (!streamsKeepParts || numbering.find(part) >= 0 || part instanceof Enum) {
      return false;
    }
    Class<?> type = part.getClass();
    if (Classes.isJdk(type) || type.isArray()) {
      return true;
    }
    Shape streaming = Shape.of(Shape.SERIAL, type);
    return (!Shape.isOurs(type) || type.isRecord())
        && streaming.fields.length + streaming.transients.length == 0;
  }

  /** Lists a class that a stream names, so that a change to its fields is noticed. */
  void describeStreamed(Class<?> type) {
    if (!streamed.contains(type)) {
      Shape.requireLastingName(type);
      classes.add(type);
      if (!Classes.isJdk(type)
          && !type.isArray()
          && !type.isEnum()
          && !type.isInterface()
          && Serializable.class.isAssignableFrom(type)) {
        listed(Shape.of(Shape.SERIAL, type));
      }
      streamed.add(type);
    }
  }
}

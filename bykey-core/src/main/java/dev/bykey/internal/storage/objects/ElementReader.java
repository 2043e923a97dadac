package dev.bykey.internal.storage.objects;

import dev.bykey.ByKeyException;
import dev.bykey.Pair;
import dev.bykey.internal.data.codec.DeepStack;
import dev.bykey.internal.data.types.ConstantFields;
import dev.bykey.internal.data.types.InstanceField;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads elements, numbering their objects as the {@link ElementWriter} did. For one thread. */
final class ElementReader {
  private static final int FEW = 16;

  private final WireInput in;
  private final Shape[] shapes;
  private final ClassFinder classes;
  private final boolean filtered;

  /** Steps that must wait until every object of a cycle is filled in. */
  private final List<Runnable> afterwards = new ArrayList<>();

  private @Nullable Object[] objects = new Object[FEW];
  private int count;
  private int backReferences;
  private int start;
  private int depth;
  private int maxDepth = Format.USUAL_DEPTH;

  ElementReader(WireInput in, List<Shape> shapes, ClassFinder classes) {
    this.in = in;
    this.shapes = shapes.toArray(new Shape[0]);
    this.classes = classes;
    filtered = classes.filter != null;
  }

  @Nullable Object readElement() {
    Object element = readWhole();
    forget();
    return element;
  }

  /** Reads an element on a stack that has written it, and gives its objects by their numbers. */
  @Nullable Object[] readNumbered() {
    maxDepth = Format.MAX_DEPTH;
    readWhole();
    return objects;
  }

  @SuppressWarnings("NullAway") // A pair's parts may be null.
  private @Nullable Object readWhole() {
    start = in.at;
    backReferences = 0;
    try {
      Object element;
      if (in.bytes[start] == Format.PAIR) {
        in.at++;
        element = allowed(new Pair<>(read(), read()));
      } else {
        element = read();
      }
      for (int i = 0; i < afterwards.size(); i++) {
        afterwards.get(i).run();
      }
      return element;
    } catch (Retry | StackOverflowError e) {
      return readDeep(e);
    }
  }

  private @Nullable Object readDeep(Error cause) {
    if (maxDepth == Format.MAX_DEPTH) {
      throw new ByKeyException("an element is nested too deeply", cause);
    }
    forget();
    in.at = start;
    depth = 0;
    maxDepth = Format.MAX_DEPTH;
    Object element = DeepStack.call(() -> Optional.ofNullable(readWhole())).orElse(null);
    maxDepth = Format.USUAL_DEPTH;
    return element;
  }

  private void forget() {
    if (count > FEW) {
      objects = new Object[FEW];
      count = 0;
    }
    while (count > 0) {
      objects[--count] = null;
    }
    if (backReferences > 0) {
      afterwards.clear();
    }
  }

  private @Nullable Object read() {
    int tag = (int) in.unsigned();
    if (tag >= Format.FIRST_SHAPE) {
      return readObject(shapes[tag - Format.FIRST_SHAPE], -1);
    }
    return switch (tag) {
      case Format.LATIN1 -> in.latin1();
      case Format.LONG -> allowed(in.signed());
      case Format.INT -> allowed((int) in.signed());
      case Format.DOUBLE -> allowed(Double.longBitsToDouble(in.int64()));
      case Format.NULL -> null;
      default -> readOther(tag);
    };
  }

  private Object readOther(int tag) {
    return switch (tag) {
      case Format.FALSE, Format.TRUE -> allowed(tag == Format.TRUE);
      case Format.BYTE -> allowed((byte) in.signed());
      case Format.SHORT -> allowed((short) in.signed());
      case Format.CHAR -> allowed((char) in.signed());
      case Format.FLOAT -> allowed(Float.intBitsToFloat(in.int32()));
      case Format.UTF16 -> in.utf16();
      case Format.CLASS -> classes.find(in.string());
      case Format.CONSTANT -> readConstant(in.string(), in.string());
      case Format.NUMBERED_STRING -> made(nextNumber(), in.string());
      case Format.SEEN -> {
        backReferences++;
        yield Objects.requireNonNull(objects[(int) in.unsigned()]);
      }
      case Format.AGAIN -> {
        int number = (int) in.unsigned();
        yield readObject(shapes[(int) in.unsigned() - Format.FIRST_SHAPE], number);
      }
      default -> throw Format.damaged("it has the unknown tag " + tag);
    };
  }

  /** For boxes and pairs, whose making runs nobody's code. */
  private Object allowed(Object value) {
    if (filtered) {
      ask(value.getClass(), -1);
    }
    return value;
  }

  private void ask(Class<?> type, int arrayLength) {
    classes.check(type, arrayLength, depth + 1, (long) count + backReferences, in.at - start);
  }

  /** The constant, if the field still holds what was saved; else a copy of that. */
  private Object readConstant(String holder, String name) {
    Object copy = Objects.requireNonNull(read());
    for (Field field : ConstantFields.of(copy.getClass())) {
      if (field.getName().equals(name) && field.getDeclaringClass().getName().equals(holder)) {
        Object constant = ConstantFields.constant(field, copy.getClass());
        if (constant != null && ElementWriter.haveSameFields(constant, copy)) {
          return constant;
        }
      }
    }
    return copy;
  }

  private int nextNumber() {
    if (count == objects.length) {
      objects = Arrays.copyOf(objects, 2 * count);
    }
    return count++;
  }

  /** The object of this number, which a cycle may have built before this one. */
  private Object made(int number, Object value) {
    Object earlier = objects[number];
    if (earlier != null) {
      return earlier;
    }
    objects[number] = value;
    return value;
  }

  private Object readObject(Shape shape, int knownNumber) {
    if (shape.constant != null) {
      return shape.constant;
    }
    int number = knownNumber < 0 ? nextNumber() : knownNumber;
    if (filtered && shape.type != Serializable.class) {
      ask(shape.type, -1);
    }
    if (++depth > maxDepth) {
      throw Retry.TOO_DEEP;
    }
    try {
      Object value = shape.kind == Shape.RECORD ? readRecord(shape) : readContent(shape, number);
      depth--;
      return made(number, value);
    } catch (ByKeyException e) {
      throw e;
    } catch (ReflectiveOperationException | IOException | RuntimeException e) {
      throw failure(shape, e);
    }
  }

  private static ByKeyException failure(Shape shape, Exception thrown) {
    Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
    if (cause instanceof Error error) {
      throw error;
    }
    return cause instanceof ByKeyException named
        ? named
        : new ByKeyException(
            "rebuilding a " + shape.type.getTypeName() + " failed with " + cause, cause);
  }

  private Object readRecord(Shape shape) throws ReflectiveOperationException {
    int[] places = shape.arguments;
    @Nullable Object[] arguments = new Object[places.length];
    for (int place : places) {
      arguments[place] = read();
    }
    Object record = shape.constructor().newInstance(arguments);
    for (int i = 0; i < places.length; i++) {
      if (!shape.fields[i].holds(record, arguments[places[i]])) {
        requireKept(record, shape.fields[i], arguments[places[i]]);
      }
    }
    return record;
  }

  /** A defensive copy is fine. In a cycle, it can be judged only once the original is filled. */
  private void requireKept(Object record, InstanceField field, @Nullable Object passed) {
    Runnable check =
        () -> {
          if (!ElementWriter.haveSameContent(field.get(record), passed)) {
            throw new ByKeyException(
                "the constructor of "
                    + record.getClass().getName()
                    + " changes the saved field '"
                    + field.field().getName()
                    + "'. Move that change to a static factory method");
          }
        };
    if (backReferences > 0) {
      afterwards.add(check);
    } else {
      check.run();
    }
  }

  private Object readContent(Shape shape, int number)
      throws ReflectiveOperationException, IOException {
    if (shape.form != null) {
      return shape.form.isFilled() ? readFilled(shape.form, number) : readBuilt(shape.form);
    } else if (shape.kind == Shape.ARRAY) {
      return readArray(shape.type, number);
    }
    Object value =
        shape.kind == Shape.PLAIN ? made(number, shape.constructor().newInstance()) : readStream();
    readFields(value, shape.fields);
    if (shape.transients.length > 0 && in.unsigned() == Format.TRUE) {
      readFields(value, shape.transients);
    }
    return value;
  }

  private void readFields(Object owner, InstanceField[] fields) throws IllegalAccessException {
    for (InstanceField each : fields) {
      each.field().set(owner, read());
    }
  }

  private Object readStream() throws IOException, ClassNotFoundException {
    List<@Nullable Object> parts = new ArrayList<>();
    for (Object part = read(); part != null; part = read()) {
      parts.add(part);
    }
    return SerialStreams.read(in.take(in.count()), parts, classes);
  }

  private int readLength(Class<?> type) {
    int length = in.count();
    if (filtered) {
      classes.check(type, length, depth, (long) count + backReferences, in.at - start);
    }
    return length;
  }

  private Object readArray(Class<?> type, int number) {
    int length = readLength(type);
    Class<?> element = type.getComponentType();
    return element.isPrimitive()
        ? in.primitives(element, length)
        : readInto((Object[]) made(number, Array.newInstance(element, length)));
  }

  @SuppressWarnings("NullAway") // Each item is what was saved.
  private Object[] readInto(Object[] items) {
    for (int i = 0; i < items.length; i++) {
      items[i] = read();
    }
    return items;
  }

  /** The filter's limit on arrays holds for a collection's size too, as it does in the JDK. */
  private Object[] newParts() {
    return new Object[readLength(byte[].class)];
  }

  private Object readBuilt(Form form) throws ReflectiveOperationException {
    int before = backReferences;
    Object value = form.build(readInto(newParts()));
    if (backReferences != before && (form == Form.SET || form == Form.MAP)) {
      Set<?> keys = value instanceof Map<?, ?> map ? map.keySet() : (Set<?>) value;
      afterwards.add(
          () -> {
            if (!keys.containsAll(new ArrayList<>(keys))) {
              throw new ByKeyException(
                  "a hashCode depends on a cycle through an immutable set or map");
            }
          });
    }
    return value;
  }

  private Object readFilled(Form form, int number) {
    int before = backReferences;
    Object order = form.making == Form.Making.ORDERED ? read() : null;
    Object[] items = newParts();
    Object container = made(number, form.create(order, items.length));
    readInto(items);
    if (backReferences == before || container instanceof List) {
      Form.fill(container, items);
      return container;
    }
    // Items in a cycle may still lack the fields that place them, so it is filled twice.
    afterwards.add(() -> Form.fill(container, items));
    try {
      Form.fill(container, items);
    } catch (RuntimeException expected) {
      // If the cause is not a missing field, the second filling throws it again.
    }
    return container;
  }
}

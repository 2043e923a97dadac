package dev.bykey.bench.peers;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.bykey.bench.data.Keys;
import dev.bykey.bench.data.SumCount;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.spark.serializer.KryoRegistrator;

/** Registers the jobs' classes, and teaches Spark's Kryo records, which it otherwise refuses. */
public final class SparkKryo implements KryoRegistrator {
  /** The system property that lists the jobs' classes, whose nested classes are registered. */
  public static final String JOB_CLASSES = "bench.jobs";

  @Override
  public void registerClasses(Kryo kryo) {
    kryo.addDefaultSerializer(Record.class, RecordSerializer.class);
    List.of(
            Keys.Cell.class,
            SumCount.class,
            LocalDate.class,
            ArrayList.class,
            HashSet.class,
            TreeSet.class,
            double[].class,
            double[][].class,
            int[].class,
            long[].class,
            HashMap.class)
        .forEach(kryo::register);
    for (String name : System.getProperty(JOB_CLASSES, Keys.class.getName()).split(",", -1)) {
      try {
        Stream.of(Class.forName(name).getDeclaredClasses())
            .filter(type -> !type.isInterface())
            .sorted(Comparator.comparing(Class::getName))
            .forEach(kryo::register);
      } catch (ClassNotFoundException e) {
        throw new KryoException(e);
      }
    }
  }

  /** Writes a record's components in turn. */
  public static final class RecordSerializer extends Serializer<Record> {
    private final Method[] accessors;
    private final Constructor<?> constructor;

    /** Called by Kryo, once for each record class. */
    public RecordSerializer(Class<?> type) throws NoSuchMethodException {
      accessors =
          Stream.of(type.getRecordComponents())
              .map(RecordComponent::getAccessor)
              .toArray(Method[]::new);
      constructor =
          type.getDeclaredConstructor(
              Stream.of(accessors).map(Method::getReturnType).toArray(Class<?>[]::new));
      AccessibleObject.setAccessible(accessors, true);
      constructor.setAccessible(true);
    }

    @Override
    public void write(Kryo kryo, Output out, Record value) {
      try {
        for (Method accessor : accessors) {
          kryo.writeClassAndObject(out, accessor.invoke(value));
        }
      } catch (ReflectiveOperationException e) {
        throw new KryoException(e);
      }
    }

    @Override
    public Record read(Kryo kryo, Input in, Class<Record> type) {
      Object[] components = new Object[accessors.length];
      for (int i = 0; i < components.length; i++) {
        components[i] = kryo.readClassAndObject(in);
      }
      try {
        return (Record) constructor.newInstance(components);
      } catch (ReflectiveOperationException e) {
        throw new KryoException(e);
      }
    }
  }
}

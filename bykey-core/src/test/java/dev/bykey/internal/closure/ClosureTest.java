package dev.bykey.internal.closure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.HashPartitioner;
import dev.bykey.function.Function;
import dev.bykey.function.Function0;
import dev.bykey.internal.scope.Shared;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.text.SimpleDateFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"UnusedMethod", "UnusedVariable"})
public class ClosureTest {
  record Limits(int low, List<String> names) implements Serializable {}

  static final class Counter implements Shared, Serializable {
    int count;
  }

  static final class Holder implements Serializable {
    final Object unserializable = new Object();
    final Counter counter = new Counter();
    transient boolean opened = true;
    int calls;
  }

  static final class Custom implements Serializable {
    Function<String, String> ofText = Object::toString;
    Function<Integer, String> ofNumber = Object::toString;
    transient boolean restored;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      restored = true;
    }
  }

  /** Loaded a second time, by a loader that the library's own cannot see. */
  public static final class Job implements Supplier<Supplier<Object>> {
    static final class State implements Serializable {
      int count;
    }

    @Override
    public Supplier<Object> get() {
      State state = new State();
      return (Supplier<Object> & Serializable) () -> ++state.count;
    }
  }

  @Test
  void functionsWithNothingMutableAreNotCopied() {
    Limits limits = new Limits(1, List.of("a"));
    Counter counter = new Counter();
    List<String> list = new ArrayList<>();
    Function0<Object> inner = () -> List.of(limits, counter);
    Function0<Object> outer = () -> inner.call();
    Comparator<String> plain = Comparator.comparingInt(list::indexOf)::compare;
    for (Object function :
        List.of(inner, outer, plain, new HashPartitioner(2), new Object[] {outer, null})) {
      Closure<Object> closure = Closure.of(function);
      assertThat(closure.newCopy()).isSameAs(function);
      assertThat(closure.bytes()).isZero();
    }
  }

  @Test
  void eachCopyStartsFromTheSnapshot() throws Exception {
    long[] counts = new long[1000];
    Function0<Long> next = () -> ++counts[0];
    Closure<Function0<Long>> closure = Closure.of(next);
    counts[0] = 50;
    Function0<Long> copy = closure.newCopy();
    assertThat(List.of(copy.call(), copy.call(), closure.newCopy().call()))
        .containsExactly(1L, 2L, 1L);
    assertThat(copy).hasSameClassAs(next);
    assertThat(closure.bytes()).isBetween(8000L, 9000L);
  }

  @Test
  void jdkObjectsAreCopied() throws Exception {
    SimpleDateFormat format = new SimpleDateFormat("yyyy", Locale.ROOT);
    Function0<SimpleDateFormat> function = () -> format;
    assertThat(Closure.of(function).newCopy().call()).isNotSameAs(format).isEqualTo(format);
    Comparator<String> order = Comparator.comparing(String::length);
    assertThat(Closure.of(order).newCopy().compare("b", "aa")).isNegative();
  }

  @Test
  void aHolderIsCopiedAroundWhatIsShared() {
    Holder holder = new Holder();
    Holder copy = Closure.of(holder).newCopy();
    assertThat(copy).isNotSameAs(holder);
    assertThat(copy.unserializable).isSameAs(holder.unserializable);
    assertThat(copy.counter).isSameAs(holder.counter);
    assertThat(copy.opened).isFalse();
  }

  @Test
  void severalFunctionsKeepSharing() throws Exception {
    List<String> list = new ArrayList<>();
    Function0<Object> first = () -> list;
    Function0<Object> second = () -> list;
    Object[] copies = Closure.of(new Object[] {first, second}).newCopy();
    assertThat(((Function0<?>) copies[0]).call())
        .isSameAs(((Function0<?>) copies[1]).call())
        .isNotSameAs(list);
  }

  @Test
  void referencesToOneMethodAreNotMixedUp() throws Exception {
    Custom copy = Closure.of(new Custom()).newCopy();
    assertThat(copy.restored).isTrue();
    assertThat(copy.ofText.call("a") + copy.ofNumber.call(1)).isEqualTo("a1");
  }

  @Test
  void classesOfAnotherLoaderAreCopied() throws Exception {
    URL tests = Job.class.getProtectionDomain().getCodeSource().getLocation();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {tests}, null)) {
      Object job = loader.loadClass(Job.class.getName()).getConstructor().newInstance();
      Closure<Supplier<?>> closure = Closure.of((Supplier<?>) ((Supplier<?>) job).get());
      assertThat(List.<Object>of(closure.newCopy().get(), closure.newCopy().get()))
          .containsExactly(1, 1);
    }
  }
}

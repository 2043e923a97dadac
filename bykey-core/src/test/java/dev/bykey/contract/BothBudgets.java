package dev.bykey.contract;

import dev.bykey.Pair;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import java.util.Arrays;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a subclass's tests with a roomy budget, and again with one that forces spills. */
@ParameterizedClass(name = "memory {0}")
@ValueSource(strings = {Contexts.ROOMY, Contexts.TINY})
public abstract class BothBudgets {
  protected static ByKey ctx;

  @Parameter protected String memory;

  @BeforeParameterizedClassInvocation
  static void open(String memory) {
    ctx = Contexts.open(2, memory);
  }

  @AfterParameterizedClassInvocation
  static void close() {
    ctx.close();
  }

  protected static <K, V> Pair<K, V> pair(K key, V value) {
    return new Pair<>(key, value);
  }

  /** The pairs, in two partitions. */
  @SafeVarargs
  protected static <K, V> PairRdd<K, V> pairs(Pair<K, V>... pairs) {
    return ctx.parallelizePairs(Arrays.asList(pairs), 2);
  }
}

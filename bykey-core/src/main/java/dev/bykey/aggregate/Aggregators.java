package dev.bykey.aggregate;

import dev.bykey.Pair;
import dev.bykey.Quadruple;
import dev.bykey.Triple;
import dev.bykey.function.DoubleFunction;
import dev.bykey.function.Function;
import dev.bykey.function.Function2;
import dev.bykey.internal.exec.fold.BatchFold;
import dev.bykey.internal.exec.fold.ExactSum;
import dev.bykey.internal.exec.fold.FieldFold;
import dev.bykey.internal.exec.fold.MomentsFold;
import dev.bykey.internal.exec.fold.ReadyMade;
import dev.bykey.internal.exec.fold.Total;
import dev.bykey.internal.util.Moments;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Ready-made aggregations for {@code combineByKey}, and ways to compose them.
 *
 * <pre>{@code
 * PairRdd<String, Pair<Long, Double>> countAndMeanPrice =
 *     salesByRegion.combineByKey(allOf(count(), field(Sale::price, mean())));
 * }</pre>
 *
 * <p>A null is a value like any other to those that count or collect, and an error to those that
 * need a number or a natural order; {@link #skipNulls} leaves nulls out. Those that keep every
 * value ({@link #list}, {@link #set}, {@link #countDistinct} and the exact quantiles) need one
 * key's values to fit in memory. The others keep a few bytes or kilobytes per key.
 */
public final class Aggregators {
  private Aggregators() {}

  /** The number of values. */
  public static <V extends @Nullable Object> Aggregation<V, Long, Long> count() {
    return Aggregation.of(
        Aggregators.<V, Long>withFold(
            value -> 1L, (n, value) -> n + 1, Long::sum, coder -> Total.ofRows()));
  }

  /** The sum of whole numbers. A running total beyond a long, or a fraction, fails the job. */
  public static <V extends Number> Aggregation<V, Long, Long> sumLong() {
    return Aggregation.of(
        Aggregators.<V, Long>withFold(
            Total::wholeValue,
            (sum, value) -> Math.addExact((long) sum, Total.wholeValue(value)),
            (left, right) -> Math.addExact((long) left, (long) right),
            coder -> Total.ofLongs()));
  }

  /** The exact sum, with as many decimals as the value that has most. */
  public static Aggregation<BigDecimal, BigDecimal, BigDecimal> sumDecimal() {
    return Aggregation.of(
        withFold(BigDecimal.ZERO::add, BigDecimal::add, BigDecimal::add, coder -> new ExactSum(0)));
  }

  /** The sum as a double, compensated so that rounding errors do not pile up. */
  public static <V extends Number> Aggregation<V, ?, Double> sumDouble() {
    return new Aggregation<>(Aggregators.<V>moments(Moments.SUM), Moments::sum);
  }

  /** The arithmetic mean. */
  public static <V extends Number> Aggregation<V, ?, Double> mean() {
    return new Aggregation<>(
        Aggregators.<V>moments(Moments.SUM), state -> Moments.sum(state) / state[0]);
  }

  /** The sample variance, which divides by n - 1 and is NaN for one value. */
  public static <V extends Number> Aggregation<V, ?, Double> sampleVariance() {
    return new Aggregation<>(Aggregators.<V>moments(Moments.SPREAD), Moments::sampleVariance);
  }

  /** The population variance, which divides by n. */
  public static <V extends Number> Aggregation<V, ?, Double> populationVariance() {
    return new Aggregation<>(Aggregators.<V>moments(Moments.SPREAD), Moments::populationVariance);
  }

  /** The square root of {@link #sampleVariance}. */
  public static <V extends Number> Aggregation<V, ?, Double> sampleDeviation() {
    return finish(Aggregators.<V>sampleVariance(), variance -> Math.sqrt(variance));
  }

  /** The square root of {@link #populationVariance}. */
  public static <V extends Number> Aggregation<V, ?, Double> populationDeviation() {
    return finish(Aggregators.<V>populationVariance(), variance -> Math.sqrt(variance));
  }

  /** Pearson's correlation of two fields; NaN if either never varies. */
  public static <V extends @Nullable Object> Aggregation<V, ?, Double> correlation(
      DoubleFunction<V> x, DoubleFunction<V> y) {
    return new Aggregation<>(
        new Aggregator<V, CoMoments>(
            value -> new CoMoments().add(x.call(value), y.call(value)),
            (moments, value) -> moments.add(x.call(value), y.call(value)),
            CoMoments::merge),
        CoMoments::correlation);
  }

  /** The least value; of equal ones, the first. */
  public static <V extends Comparable<? super V>> Aggregation<V, V, V> min() {
    return reducing((least, value) -> value.compareTo(least) < 0 ? value : least);
  }

  /** The least value in the given order; of equal ones, the first. */
  public static <V extends @Nullable Object> Aggregation<V, V, V> min(Comparator<? super V> order) {
    return reducing((least, value) -> order.compare(value, least) < 0 ? value : least);
  }

  /** The greatest value; of equal ones, the first. */
  public static <V extends Comparable<? super V>> Aggregation<V, V, V> max() {
    return reducing((most, value) -> value.compareTo(most) > 0 ? value : most);
  }

  /** The greatest value in the given order; of equal ones, the first. */
  public static <V extends @Nullable Object> Aggregation<V, V, V> max(Comparator<? super V> order) {
    return reducing((most, value) -> order.compare(value, most) > 0 ? value : most);
  }

  /** The first value in input order. */
  public static <V extends @Nullable Object> Aggregation<V, V, V> first() {
    return reducing((earlier, later) -> earlier);
  }

  /** The last value in input order. */
  public static <V extends @Nullable Object> Aggregation<V, V, V> last() {
    return reducing((earlier, later) -> later);
  }

  /** The {@code k} greatest values, greatest first; equal ones keep input order. */
  public static <V extends Comparable<? super V>> Aggregation<V, ?, List<V>> top(int k) {
    return top(k, Comparator.<V>naturalOrder());
  }

  /** The {@code k} greatest values in the given order, greatest first; ties keep input order. */
  public static <V extends @Nullable Object> Aggregation<V, ?, List<V>> top(
      int k, Comparator<? super V> order) {
    return new Top<V>(k, order).aggregation();
  }

  /** All values, in input order. */
  public static <V extends @Nullable Object> Aggregation<V, ?, List<V>> list() {
    return Aggregation.of(
        new Aggregator<V, List<V>>(
            value -> new ArrayList<>(Collections.singletonList(value)),
            (values, value) -> {
              values.add(value);
              return values;
            },
            (earlier, later) -> {
              earlier.addAll(later);
              return earlier;
            }));
  }

  /** The distinct values, in order of first appearance. They are compared as keys are. */
  public static <V extends @Nullable Object> Aggregation<V, ?, Set<V>> set() {
    return new Aggregation<>(Distinct.<V>aggregator(), Distinct::toSet);
  }

  /** The number of distinct values. They are compared as keys are. */
  public static <V extends @Nullable Object> Aggregation<V, ?, Long> countDistinct() {
    return new Aggregation<>(Distinct.<V>aggregator(), Distinct::count);
  }

  /**
   * An estimate of {@link #countDistinct} from 4 KiB per key. It is exact up to 256 and has a
   * standard error of about 1.2% beyond. Values of a class with its own {@code equals} are sampled
   * instead, which keeps up to about 32,000 of them for each key, with all that share their hash
   * codes.
   */
  public static <V extends @Nullable Object> Aggregation<V, ?, Long> approxCountDistinct() {
    return new Aggregation<>(
        new Aggregator<V, DistinctSketch>(
            value -> new DistinctSketch().add(value), DistinctSketch::add, DistinctSketch::merge),
        DistinctSketch::estimate);
  }

  /** The middle value, or the mean of the two middle ones. */
  public static <V extends Number> Aggregation<V, ?, Double> median() {
    return quantile(0.5);
  }

  /** The value at fraction {@code p} of the sorted values, interpolated between neighbours. */
  public static <V extends Number> Aggregation<V, ?, Double> quantile(double p) {
    return finish(Aggregators.<V>quantiles(p), only -> only.get(0));
  }

  /** Several {@link #quantile}s from one copy of the values. */
  public static <V extends Number> Aggregation<V, ?, List<Double>> quantiles(double... ps) {
    return Quantiles.aggregation(Quantiles.KEEP_ALL, ps);
  }

  /**
   * An estimate of {@link #quantile}. It is exact below 1,024 values. Beyond, its rank is off by
   * about 0.1% of the count, and for up to a billion values never by more than about 2%.
   */
  public static <V extends Number> Aggregation<V, ?, Double> approxQuantile(double p) {
    return finish(Aggregators.<V>approxQuantiles(p), only -> only.get(0));
  }

  /** Several {@link #approxQuantile}s from one sketch. */
  public static <V extends Number> Aggregation<V, ?, List<Double>> approxQuantiles(double... ps) {
    return Quantiles.aggregation(Quantiles.SKETCH_LEVEL_SIZE, ps);
  }

  /** Folds values with one associative function, as {@code reduceByKey} does. */
  public static <V extends @Nullable Object> Aggregation<V, V, V> reducing(
      Function2<V, V, V> reducer) {
    return Aggregation.of(new Aggregator<V, V>(value -> value, reducer, reducer));
  }

  /** Applies an aggregation to one field of each value, or to anything computed from it. */
  public static <
          T extends @Nullable Object,
          V extends @Nullable Object,
          C extends @Nullable Object,
          R extends @Nullable Object>
      Aggregation<T, C, R> field(Function<T, V> field, Aggregation<V, C, R> aggregation) {
    Function<V, C> create = aggregation.aggregator().createCombiner();
    Function2<C, V, C> add = aggregation.aggregator().mergeValue();
    BatchFold.Factory fold = foldOf(aggregation);
    @SuppressWarnings("unchecked") // It is given only values of T.
    var untyped = (Function<@Nullable Object, @Nullable Object>) field;
    return new Aggregation<>(
        Aggregators.<T, C>withFold(
            value -> create.call(field.call(value)),
            (combiner, value) -> add.call(combiner, field.call(value)),
            aggregation.aggregator().mergeCombiners(),
            fold == null ? null : coder -> new FieldFold(untyped, fold.create(coder), coder)),
        aggregation.finisher());
  }

  /** Applies a further function to an aggregation's result. */
  public static <
          V extends @Nullable Object,
          C extends @Nullable Object,
          R extends @Nullable Object,
          S extends @Nullable Object>
      Aggregation<V, C, S> finish(Aggregation<V, C, R> aggregation, Function<R, S> finisher) {
    Function<C, R> earlier = aggregation.finisher();
    return new Aggregation<>(
        aggregation.aggregator(), combiner -> finisher.call(earlier.call(combiner)));
  }

  /**
   * Leaves out null values. A key that has no others gets a null result. It fails if one of the
   * aggregation's own combiners is null.
   */
  @SuppressWarnings("NullAway") // It does not see that these lambdas' results are nullable.
  public static <V, C, R extends @Nullable Object>
      Aggregation<@Nullable V, ?, @Nullable R> skipNulls(Aggregation<V, C, R> aggregation) {
    Function<V, C> create = aggregation.aggregator().createCombiner();
    Function2<C, V, C> add = aggregation.aggregator().mergeValue();
    Function2<C, C, C> merge = aggregation.aggregator().mergeCombiners();
    Function<C, R> finisher = aggregation.finisher();
    return new Aggregation<@Nullable V, @Nullable C, @Nullable R>(
        new Aggregator<@Nullable V, @Nullable C>(
            value -> value == null ? null : present(create.call(value)),
            (combiner, value) -> {
              if (value == null) {
                return combiner;
              }
              return present(combiner == null ? create.call(value) : add.call(combiner, value));
            },
            merge == null
                ? null
                : (earlier, later) -> {
                  if (later == null) {
                    return earlier;
                  }
                  return earlier == null ? later : present(merge.call(earlier, later));
                }),
        combiner -> combiner == null ? null : finisher.call(combiner));
  }

  /** Runs any number of aggregations in one pass and gives their results in the same order. */
  public static <V extends @Nullable Object> Aggregation<V, ?, List<@Nullable Object>> allOf(
      List<? extends Aggregation<V, ?, ?>> aggregations) {
    return AllOf.of(aggregations);
  }

  /** Runs two aggregations in one pass; see {@link #allOf(List)}. */
  @SuppressWarnings("unchecked")
  public static <V extends @Nullable Object, A extends @Nullable Object, B extends @Nullable Object>
      Aggregation<V, ?, Pair<A, B>> allOf(Aggregation<V, ?, A> a, Aggregation<V, ?, B> b) {
    return finish(AllOf.<V>of(List.of(a, b)), all -> new Pair<>((A) all.get(0), (B) all.get(1)));
  }

  /** Runs three aggregations in one pass; see {@link #allOf(List)}. */
  @SuppressWarnings("unchecked")
  public static <
          V extends @Nullable Object,
          A extends @Nullable Object,
          B extends @Nullable Object,
          C extends @Nullable Object>
      Aggregation<V, ?, Triple<A, B, C>> allOf(
          Aggregation<V, ?, A> a, Aggregation<V, ?, B> b, Aggregation<V, ?, C> c) {
    return finish(
        AllOf.<V>of(List.of(a, b, c)),
        all -> new Triple<>((A) all.get(0), (B) all.get(1), (C) all.get(2)));
  }

  /** Runs four aggregations in one pass; see {@link #allOf(List)}. */
  @SuppressWarnings("unchecked")
  public static <
          V extends @Nullable Object,
          A extends @Nullable Object,
          B extends @Nullable Object,
          C extends @Nullable Object,
          D extends @Nullable Object>
      Aggregation<V, ?, Quadruple<A, B, C, D>> allOf(
          Aggregation<V, ?, A> a,
          Aggregation<V, ?, B> b,
          Aggregation<V, ?, C> c,
          Aggregation<V, ?, D> d) {
    return finish(
        AllOf.<V>of(List.of(a, b, c, d)),
        all -> new Quadruple<>((A) all.get(0), (B) all.get(1), (C) all.get(2), (D) all.get(3)));
  }

  private static <C> C present(@Nullable C combiner) {
    return Objects.requireNonNull(combiner, "skipNulls cannot tell a null combiner from none");
  }

  private static <V extends Number> Aggregator<V, double[]> moments(Moments kind) {
    return withFold(
        value -> kind.add(new double[Moments.WIDTH], 0, value.doubleValue()),
        (state, value) -> kind.add(state, 0, value.doubleValue()),
        (state, later) -> kind.merge(state, 0, later, 0),
        coder -> new MomentsFold(kind));
  }

  /** An aggregator whose work the engine gives to the fold, if there is one. */
  static <V extends @Nullable Object, C extends @Nullable Object> Aggregator<V, C> withFold(
      Function<V, C> create,
      Function2<C, V, C> add,
      @Nullable Function2<C, C, C> merge,
      BatchFold.@Nullable Factory fold) {
    return new Aggregator<>(
        fold == null || merge == null ? create : new ReadyMade<>(create, add, merge, fold),
        add,
        merge);
  }

  static BatchFold.@Nullable Factory foldOf(Aggregation<?, ?, ?> aggregation) {
    Aggregator<?, ?> functions = aggregation.aggregator();
    return ReadyMade.foldOf(
        functions.createCombiner(), functions.mergeValue(), functions.mergeCombiners());
  }
}

import java.util.*;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.VoidFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.*;

public class Main {
  /** Gathers distinct strings in order. */
  static class SetAccumulator extends AccumulatorV2<String, Set<String>> {
    private final Set<String> seen = new TreeSet<>();

    @Override public boolean isZero() { return seen.isEmpty(); }
    @Override public void reset() { seen.clear(); }
    @Override public void add(String v) { seen.add(v); }
    @Override public void merge(AccumulatorV2<String, Set<String>> other) { seen.addAll(other.value()); }
    @Override public Set<String> value() { return seen; }

    @Override
    public AccumulatorV2<String, Set<String>> copy() {
      SetAccumulator copy = new SetAccumulator();
      copy.seen.addAll(seen);
      return copy;
    }
  }

  public static void main(String[] args) {
    SparkConf conf = new SparkConf().setAppName("Tax").setMaster("local[2]");
    try (JavaSparkContext jsc = new JavaSparkContext(conf)) {
      LongAccumulator amounts = jsc.sc().longAccumulator("amounts");
      DoubleAccumulator tax = jsc.sc().doubleAccumulator();
      CollectionAccumulator<String> large = jsc.sc().collectionAccumulator("large");
      SetAccumulator untaxed = new SetAccumulator();
      jsc.sc().register(untaxed, "untaxed cities");
      Broadcast<Map<String, Double>> rates = jsc.broadcast(Map.of("Paris", 0.25, "Berlin", 0.125));

      jsc.textFile(args[0], 3).foreach(new VoidFunction<String>() {
        @Override
        public void call(String line) {
          String[] f = line.split(",");
          long amount = Long.parseLong(f[2]);
          amounts.add(amount);
          if (amount > 150) large.add(f[0]);
          Double rate = rates.value().get(f[1]);
          if (rate == null) untaxed.add(f[1]);
          else tax.add(rate * amount);
        }
      });
      System.out.println(amounts.value() + " in " + amounts.count() + " sales, mean " + amounts.avg());
      System.out.println("tax " + tax.value());
      System.out.println("large " + new TreeSet<>(large.value()));
      System.out.println("untaxed " + untaxed.value());
      rates.unpersist();
    }
  }
}

import java.util.Arrays;
import java.util.function.Predicate;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.Optional;
import scala.Tuple2;

public class Main {
  static class ByInitial extends Partitioner {
    @Override
    public int numPartitions() {
      return 2;
    }

    @Override
    public int getPartition(Object key) {
      return key.toString().charAt(0) < 'M' ? 0 : 1;
    }
  }

  public static void main(String[] args) {
    try (JavaSparkContext sc = new JavaSparkContext("local[2]", "Joins")) {
      var known = sc.parallelize(Arrays.asList(
          new Tuple2<>("France", "Paris"), new Tuple2<>("Norway", "Oslo"), new Tuple2<>("Italy", "Rome")));
      System.out.println("first id " + known.id());
      JavaPairRDD<String, String> countries = known.mapToPair(t -> t.swap());
      JavaPairRDD<String, Integer> sales = sc.textFile(args[0])
          .map(l -> l.split(","))
          .mapToPair(f -> new Tuple2<>(f[1], Integer.valueOf(f[2])));
      JavaPairRDD<String, Integer> totals = sales.reduceByKey(new ByInitial(), Integer::sum);

      for (Tuple2<String, Tuple2<Integer, Optional<String>>> row
          : totals.leftOuterJoin(countries).sortByKey().collect()) {
        Optional<String> country = row._2()._2();
        System.out.println(row._1() + " " + row._2._1 + " " + country.or("unknown"));
      }
      System.out.println(totals.rightOuterJoin(countries).mapValues(v -> v._1.or(0)).sortByKey().collect());

      Predicate<String> early = city -> city.startsWith("B");
      Predicate<String> wanted = early.or(city -> city.length() == 4);
      totals.fullOuterJoin(countries).sortByKey().collect().stream()
          .filter(t -> wanted.test(t._1))
          .forEach(t -> System.out.println(t + " " + t._2._1.orNull() + " " + t._2._2.orNull()));

      totals.keys().glom().collect().forEach(p -> System.out.println(new java.util.TreeSet<>(p)));
      Tuple2<double[], long[]> histogram = sales.mapToDouble(t -> t._2).histogram(4);
      System.out.println(Arrays.toString(histogram._1()) + " " + Arrays.toString(histogram._2));
    }
  }
}

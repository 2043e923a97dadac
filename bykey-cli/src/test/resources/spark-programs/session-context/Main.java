import java.util.Map;
import java.util.TreeMap;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/** Total sales for each city. */
public final class Main {
  public static void main(String[] args) {
    Logger.getLogger("org").setLevel(Level.ERROR);
    SparkSession spark = SparkSession
        .builder()
        .appName("CityTotals") // shown in the UI
        .master("local[2]")
        .config("spark.ui.showConsoleProgress", false)
        .getOrCreate();
    JavaSparkContext jsc = new JavaSparkContext(spark.sparkContext());

    JavaRDD<String[]> rows = jsc.textFile(args[0]).map(line -> line.split(","));
    JavaPairRDD<String, Integer> totals = rows
        .mapToPair(r -> new Tuple2<>(r[1], Integer.parseInt(r[2])))
        .reduceByKey(Integer::sum);
    for (Tuple2<?, ?> total : totals.sortByKey().collect()) {
      System.out.println(total._1() + ": " + total._2());
    }
    Map<String, Long> visits = new TreeMap<>(rows.map(r -> r[0]).countByValue());
    System.out.println(visits);
    spark.stop();
  }
}

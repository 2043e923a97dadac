import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.*;
import scala.Tuple2;

class Pair<A, B> implements Serializable {
  final A _1;
  final B _2;

  Pair(A first, B second) {
    this._1 = first;
    this._2 = second;
  }

  Pair<B, A> swap() {
    return new Pair<>(_2, _1);
  }

  @Override
  public String toString() {
    return "<" + _1 + "|" + _2 + ">";
  }
}

record Tuple3(String _1, String _2, int _3) implements Serializable {}

public class Main {
  public static void main(String... args) {
    try (var sc = new JavaSparkContext("local[1]", "scala.Tuple2 and friends")) {
      JavaRDD<Tuple3> rows = sc.textFile(args[0])
          .map(l -> l.split(","))
          .map(f -> new Tuple3(f[0], f[1], Integer.parseInt(f[2])));
      System.out.println(rows.first());
      System.out.println(rows.map(Tuple3::_1).distinct().takeOrdered(3));

      // name -> (sum, count)
      List<Tuple2<String, Pair<Integer, Integer>>> stats = rows
          .mapToPair(r -> Tuple2.apply(r._1(), new Pair<>(r._3(), 1)))
          .reduceByKey((x, y) -> new Pair<>(x._1 + y._1, x._2 + y._2))
          .sortByKey()
          .collect();
      for (var t : stats) {
        int mean = t._2._1 /* sum */ / t. /* count */ _2()._2;
        System.out.println(t._1 + " " + mean + " " + t._2.swap() + " " + t);
      }
    }
  }
}

package com.acme.sales;

import java.io.Serializable;
import java.util.Comparator;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

public final class Reports {
  /** Returns a {@link Tuple2} of name and total for each customer, in name order. */
  public static JavaPairRDD<String, Long> spendByName(JavaRDD<Sale> sales) {
    return sales.map(s -> new Tuple2<>(s.name(), s))
        .mapToPair(t -> t)
        .aggregateByKey(0L, (sum, s) -> sum + s.amount(), Long::sum)
        .sortByKey();
  }

  public static class ByAmount implements Comparator<Sale>, Serializable {
    @Override
    public int compare(Sale a, Sale b) {
      return Integer.compare(a.amount(), b.amount());
    }
  }
}

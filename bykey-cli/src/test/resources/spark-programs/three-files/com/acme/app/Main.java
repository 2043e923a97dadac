package com.acme.app;

import static com.acme.sales.Reports.spendByName;

import com.acme.sales.*;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

public class Main {
  public static void main(String[] args) {
    var conf = new SparkConf().setAppName(Main.class.getSimpleName()).setMaster("local[2]");
    try (var sc = new JavaSparkContext(conf)) {
      var sales = sc.textFile(args[0]).map(Sale::parse).cache();
      // Only Reports imports Tuple2.
      for (var row : spendByName(sales).collect()) {
        System.out.printf("%-6s %s%n", row._1, row._2());
      }
      System.out.println("largest " + sales.top(2, new Reports.ByAmount()));
    }
  }
}

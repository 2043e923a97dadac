package com.example.words;

import static java.util.Arrays.asList;

import java.util.regex.Pattern;
import org.apache.spark.api.java.*;
import org.apache.spark.sql.*;
import scala.Tuple2;

public class Main {
    private static final Pattern COMMA = Pattern.compile(",");

    public static void main(String[] args) throws Exception {
        if (args.length < 1) {
            System.err.println("Usage: Main <file>");
            System.exit(1);
        }
        try (var spark = SparkSession.builder().master("local[1]").appName("Words").getOrCreate()) {
            spark.sparkContext().setLogLevel("WARN");
            JavaRDD<String> lines = spark.read().textFile(args[0]).javaRDD();
            var counts = lines.flatMap(s -> asList(COMMA.split(s)).iterator())
                    .filter(w -> !w.matches("\\d+"))
                    .mapToPair(w -> new Tuple2<>(w, /* one sighting */ 1))
                    .reduceByKey((a, b) -> a + b)
                    .cache();
            System.out.println("lines: " + lines.count());
            System.out.println(counts.map(Tuple2::_1).sortBy(w -> w, true, 1).collect());
            counts.mapToPair(Tuple2::swap)
                    .groupByKey()
                    .mapValues(words -> {
                        var sorted = new java.util.TreeSet<String>();
                        words.forEach(sorted::add);
                        return sorted;
                    })
                    .sortByKey(false)
                    .collect()
                    .forEach(t -> System.out.println(t._1 + " x " + t._2));
        }
    }
}

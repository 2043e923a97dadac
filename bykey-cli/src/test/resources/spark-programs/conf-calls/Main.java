// No imports: every name is written in full.
public class Main
{
    public static void main(String[] args)
    {
        org.apache.spark.SparkConf conf = new org.apache.spark.SparkConf();
        conf.setAppName("Large sales");
        conf.setMaster("local[2]");
        conf.set("spark.sales.minimum", "100");
        conf.setIfMissing("spark.sales.currency", "EUR");
        if (!conf.contains("spark.sales.limit"))
        {
            conf.set("spark.sales.limit", "4");
        }

        org.apache.spark.api.java.JavaSparkContext sc =
            new org.apache.spark.api.java.JavaSparkContext(conf);
        sc.setLogLevel("ERROR");
        final int minimum = Integer.parseInt(sc.getConf().get("spark.sales.minimum"));
        int limit = sc.getConf().getInt("spark.sales.limit", 10);
        System.out.println(sc.appName() + " on " + sc.master());
        System.out.println("region: " + sc.getConf().get("spark.sales.region", "all"));

        org.apache.spark.api.java.JavaPairRDD<Integer, String> sales = sc.textFile(args[0]).mapToPair(
            new org.apache.spark.api.java.function.PairFunction<String, Integer, String>()
            {
                @Override
                public scala.Tuple2<Integer, String> call(String line) throws Exception
                {
                    String[] f = line.split(",");
                    return new scala.Tuple2<Integer, String>(Integer.valueOf(f[2]), f[0]);
                }
            });
        for (scala.Tuple2<Integer, String> t : sales.filter(s -> s._1 >= minimum).sortByKey(false).take(limit))
        {
            System.out.println(t._2 + " " + t._1 + " " + conf.get("spark.sales.currency"));
        }
        sc.close();
    }
}

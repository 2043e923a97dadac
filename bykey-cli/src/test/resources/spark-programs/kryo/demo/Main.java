package demo;

import static org.apache.spark.storage.StorageLevel.MEMORY_ONLY_SER;

import com.esotericsoftware.kryo.Kryo;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.serializer.KryoRegistrator;
import org.apache.spark.serializer.KryoSerializer;

public class Main {
    // Neither class is Serializable: Kryo does not need that.
    public static class Sale {
        String name;
        String city;
        Money price = new Money();
    }

    public static class Money {
        long cents;
    }

    public static class Registrator implements KryoRegistrator {
        @Override
        public void registerClasses(Kryo kryo) {
            kryo.register(Money.class);
        }
    }

    static Sale parse(String line) {
        String[] f = line.split(",");
        Sale sale = new Sale();
        sale.name = f[0];
        sale.city = f[1];
        sale.price.cents = 100 * Long.parseLong(f[2]);
        return sale;
    }

    public static void main(String[] args) {
        SparkConf conf = new SparkConf().setMaster("local[2]").setAppName("Kryo")
                .set("spark.serializer", KryoSerializer.class.getName())
                .set("spark.kryo.registrator", Registrator.class.getName());
        conf.registerKryoClasses(new Class<?>[] {Sale.class, Sale[].class});
        JavaSparkContext sc = new JavaSparkContext(conf);
        try {
            JavaRDD<Sale> sales = sc.textFile(args[0]).map(Main::parse).persist(MEMORY_ONLY_SER());
            sales.keyBy(s -> s.city)
                    .reduceByKey((a, b) -> a.price.cents >= b.price.cents ? a : b)
                    .sortByKey()
                    .values()
                    .collect()
                    .forEach(s -> System.out.println(s.city + "\t" + s.name + "\t" + s.price.cents));
            System.out.println(sales.count() + " sales");
        } finally {
            sc.stop();
        }
    }
}

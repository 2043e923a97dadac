import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.*;

public class Main {
	static int calls = 0; // master "local" has one thread, so no lock

	public static void main(String[] args) {
		JavaSparkContext sc = new JavaSparkContext(new SparkConf().setAppName("Counter").setMaster("local"));
		sc.setLogLevel("OFF");
		List<Integer> data = new ArrayList<Integer>();
		for (int i = 0; i < 200000; i++) {
			data.add(i);
		}
		JavaRDD<Long> squares = sc.parallelize(data, 4).map(new Function<Integer, Long>() {
			public Long call(Integer x) {
				calls++;
				return (long) x * x;
			}
		});
		System.out.println("calls before the action: " + calls);
		long sum = squares.reduce(new Function2<Long, Long, Long>() {
			public Long call(Long a, Long b) {
				return a + b;
			}
		});
		System.out.println("sum " + sum + ", calls " + calls);
		squares.cache();
		System.out.println("count " + squares.count() + ", calls " + calls);
		System.out.println("count " + squares.count() + ", calls " + calls);
		System.out.println("partitions " + squares.getNumPartitions());
		sc.stop();
	}
}

package dev.bykey.porting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.DoubleRdd;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.Rdd;
import dev.bykey.rdd.RddLike;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaDoubleRDD;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;

/** Each public method of Spark's Java API is here with the same parameters, or said not to be. */
class PublicMethodsTest {
  private static final Map<Class<?>, Class<?>> COUNTERPARTS =
      Map.of(
          JavaSparkContext.class, ByKey.class,
          JavaRDD.class, Rdd.class,
          JavaPairRDD.class, PairRdd.class,
          JavaDoubleRDD.class, DoubleRdd.class);

  @Test
  void whatIsMissingIsNamedInThePortingGuide() throws IOException {
    String guide = Files.readString(Path.of("../docs/porting.md"));
    String leftOut = guide.substring(guide.indexOf("## Left out"));

    assertThat(missing())
        .isNotEmpty()
        .filteredOn(method -> !leftOut.contains("`" + method + "`"))
        .isEmpty();
  }

  /** The names that bykey lacks, and the signatures of overloads that it lacks. */
  private static Set<String> missing() {
    Set<String> missing = new TreeSet<>();
    COUNTERPARTS.forEach(
        (spark, ours) -> {
          Set<String> names = methods(ours).map(Method::getName).collect(Collectors.toSet());
          List<String> signatures = methods(ours).map(method -> signature(method, ours)).toList();
          methods(spark)
              .filter(method -> !signatures.contains(signature(method, ours)))
              .forEach(
                  method ->
                      missing.add(
                          names.contains(method.getName())
                              ? signature(method, ours)
                              : method.getName()));
        });
    return missing;
  }

  private static Stream<Method> methods(Class<?> type) {
    return Arrays.stream(type.getMethods()).filter(method -> !method.getName().contains("$"));
  }

  /** With Spark's types renamed, and all types by their simple names. */
  private static String signature(Method method, Class<?> owner) {
    return Arrays.stream(method.getParameterTypes())
        .map(type -> type == Double.class ? double.class : type) // A caller's Double is unboxed.
        .map(type -> type == RddLike.class && !takesAnyKind(method) ? owner : type)
        .map(type -> type.getSimpleName().replaceFirst("^Java(\\w*)RDD", "$1Rdd"))
        .collect(Collectors.joining(", ", method.getName() + "(", ")"));
  }

  /** Else its parameter is the type variable for the dataset's own kind. */
  private static boolean takesAnyKind(Method method) {
    return method.getGenericParameterTypes()[0].getTypeName().contains("RddLike");
  }
}

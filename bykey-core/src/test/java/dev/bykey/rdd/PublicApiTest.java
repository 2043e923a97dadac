package dev.bykey.rdd;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.bykey.Pair;
import dev.bykey.Partitioner;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What users, their IDEs and the Javadoc see of this package. */
class PublicApiTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .importUrl(ByKey.class.getProtectionDomain().getCodeSource().getLocation());

  private static final List<Class<?>> API =
      List.of(
          ByKey.class,
          ByKey.Builder.class,
          ByKeyConf.class,
          RddLike.class,
          Rdd.class,
          PairRdd.class,
          DoubleRdd.class,
          RangePartitioner.class,
          StatCounter.class);

  @Test
  void onlyTheApiIsPublic() {
    assertThat(
            SOURCE.stream()
                .filter(type -> type.getPackageName().equals("dev.bykey.rdd"))
                .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                .<Class<?>>map(JavaClass::reflect))
        .containsExactlyInAnyOrderElementsOf(API);
  }

  @Test
  void noClassHasAHiddenBase() {
    for (Class<?> type : API) {
      assertThat(type.getSuperclass())
          .as(type.getName())
          .isIn(Object.class, RddLike.class, Partitioner.class);
    }
  }

  @Test
  void signaturesNameOnlyVisibleTypes() {
    List<String> signatures = new ArrayList<>();
    for (Class<?> type : API) {
      for (Type implemented : type.getGenericInterfaces()) {
        signatures.add(type + " implements " + implemented);
      }
      for (Method method : type.getMethods()) {
        signatures.add(method.toGenericString());
      }
      for (var constructor : type.getConstructors()) {
        signatures.add(constructor.toGenericString());
      }
      for (var field : type.getFields()) {
        signatures.add(field.toGenericString());
      }
    }
    for (JavaClass type : SOURCE) {
      if (type.getName().startsWith("dev.bykey.internal.")
          || !type.getModifiers().contains(JavaModifier.PUBLIC)) {
        assertThat(signatures)
            .filteredOn(signature -> signature.contains(type.getName()))
            .isEmpty();
      }
    }
  }

  @Test
  void theBaseBuildsNoneOfItsSubclasses() {
    assertThat(SOURCE.get(RddLike.class).getConstructorCallsFromSelf())
        .isNotEmpty()
        .noneMatch(call -> call.getTargetOwner().isAssignableTo(RddLike.class));
  }

  @Test
  void aDatasetGivesBackTheVeryRangePartitionerThatPlacedIt() {
    try (ByKey ctx = ByKey.create()) {
      PairRdd<Long, Long> pairs = ctx.range(100).mapToPair(i -> new Pair<>(i, i));
      Partitioner ranges = new RangePartitioner<>(3, pairs);
      PairRdd<Long, Long> placed = pairs.partitionBy(ranges);
      assertThat(placed.partitioner()).containsSame(ranges);
      assertThat(placed.partitionBy(ranges)).isSameAs(placed);
      assertThat(placed.reduceByKey(ranges, Long::sum).shuffleId()).isEmpty();
      assertThat(placed.join(placed, ranges).partitioner()).containsSame(ranges);
      assertThat(pairs.sortByKey().partitioner()).containsInstanceOf(RangePartitioner.class);
    }
  }
}

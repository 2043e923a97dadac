package dev.bykey.internal.storage.objects;

import dev.bykey.ByKeyException;
import dev.bykey.Pair;
import dev.bykey.internal.data.types.CollectionType;
import dev.bykey.internal.data.types.GroupList;
import dev.bykey.internal.data.types.GroupView;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The classes that are stored as a list of parts, and so whatever their fields may be. A file holds
 * a constant's name, never its classes' names.
 */
@SuppressWarnings({
  "ImmutableEnumChecker",
  "JdkObsolete",
  "JavaUtilDate",
  "JavaInstantGetSecondsGetNano",
  "JavaLocalDateTimeGetNano",
  "UnnecessaryStringBuilder"
}) // The user chose the classes.
enum Form {
  ARRAY_LIST(Making.FILLED, "java.util.ArrayList", "java.util.ArrayList$SubList"),
  LINKED_LIST(Making.FILLED, "java.util.LinkedList"),
  ARRAY_DEQUE(Making.FILLED, "java.util.ArrayDeque"),
  HASH_SET(Making.FILLED, "java.util.HashSet"),
  LINKED_HASH_SET(Making.FILLED, "java.util.LinkedHashSet"),
  HASH_MAP(Making.FILLED, "java.util.HashMap"),
  CONCURRENT_HASH_MAP(Making.FILLED, "java.util.concurrent.ConcurrentHashMap"),
  PRIORITY_QUEUE(Making.ORDERED, "java.util.PriorityQueue"),
  TREE_SET(Making.ORDERED, "java.util.TreeSet"),
  TREE_MAP(Making.ORDERED, "java.util.TreeMap"),
  LINKED_HASH_MAP(Making.ORDERED, "java.util.LinkedHashMap"),
  LIST(
      Making.FIXED,
      "java.util.ImmutableCollections$ListN",
      "java.util.ImmutableCollections$List12",
      "java.util.ImmutableCollections$SubList",
      "java.util.Collections$EmptyList",
      "java.util.Collections$SingletonList"),
  SET(Making.FIXED, "java.util.ImmutableCollections$SetN", "java.util.ImmutableCollections$Set12"),
  MAP(Making.FIXED, "java.util.ImmutableCollections$MapN", "java.util.ImmutableCollections$Map1"),
  SMALL_SET(Making.FIXED, "java.util.Collections$SingletonSet", "java.util.Collections$EmptySet"),
  SMALL_MAP(Making.FIXED, "java.util.Collections$SingletonMap", "java.util.Collections$EmptyMap"),
  ARRAY_AS_LIST(Making.BUILT, "java.util.Arrays$ArrayList"),
  ENTRY(Making.FIXED, "java.util.AbstractMap$SimpleImmutableEntry", "java.util.KeyValueHolder"),
  SIMPLE_ENTRY(Making.BUILT, "java.util.AbstractMap$SimpleEntry"),
  OPTIONAL(Making.FIXED, "java.util.Optional"),
  OPTIONAL_INT(Making.BUILT, "java.util.OptionalInt"),
  OPTIONAL_LONG(Making.BUILT, "java.util.OptionalLong"),
  OPTIONAL_DOUBLE(Making.BUILT, "java.util.OptionalDouble"),
  UUID(Making.BUILT, "java.util.UUID"),
  DATE(Making.BUILT, "java.util.Date"),
  BIT_SET(Making.BUILT, "java.util.BitSet"),
  ATOMIC_INTEGER(Making.BUILT, "java.util.concurrent.atomic.AtomicInteger"),
  ATOMIC_LONG(Making.BUILT, "java.util.concurrent.atomic.AtomicLong"),
  INT_SUMMARY_STATISTICS(Making.BUILT, "java.util.IntSummaryStatistics"),
  LONG_SUMMARY_STATISTICS(Making.BUILT, "java.util.LongSummaryStatistics"),
  STRING_BUILDER(Making.BUILT, "java.lang.StringBuilder"),
  BIG_INTEGER(Making.BUILT, "java.math.BigInteger"),
  BIG_DECIMAL(Making.BUILT, "java.math.BigDecimal"),
  INSTANT(Making.BUILT, "java.time.Instant"),
  DURATION(Making.BUILT, "java.time.Duration"),
  LOCAL_DATE(Making.BUILT, "java.time.LocalDate"),
  LOCAL_TIME(Making.BUILT, "java.time.LocalTime"),
  LOCAL_DATE_TIME(Making.BUILT, "java.time.LocalDateTime"),
  YEAR_MONTH(Making.BUILT, "java.time.YearMonth"),
  OFFSET_DATE_TIME(Making.BUILT, "java.time.OffsetDateTime"),
  ZONED_DATE_TIME(Making.BUILT, "java.time.ZonedDateTime"),
  PAIR(Making.FIXED, "dev.bykey.Pair"),
  STAT_COUNTER(Making.OWN, "dev.bykey.rdd.StatCounter"),
  CORRELATION(Making.OWN, "dev.bykey.aggregate.CoMoments"),
  DISTINCT(Making.OWN, "dev.bykey.aggregate.Distinct"),
  CONTENT_SET(Making.OWN, "dev.bykey.aggregate.ContentSet"),
  DISTINCT_SKETCH(Making.OWN, "dev.bykey.aggregate.DistinctSketch"),
  QUANTILES(Making.OWN, "dev.bykey.aggregate.Quantiles");

  enum Making {
    /** Made empty and then filled, so its parts may point back at it. */
    FILLED,
    /** The same, but its first part says how it is ordered. */
    ORDERED,
    /** Built from its parts and unchanging, so a cycle through it can build it early. */
    FIXED,
    /** Built from its parts. */
    BUILT,
    /** The same, by the class's own methods {@code storedParts} and {@code fromStoredParts}. */
    OWN
  }

  final Making making;
  private final String[] classNames;
  private volatile @Nullable Method toParts;
  private volatile @Nullable Method fromParts;

  Form(Making making, String... classNames) {
    this.making = making;
    this.classNames = classNames;
  }

  static @Nullable Form of(Class<?> type) {
    for (Form form : values()) {
      if (Arrays.asList(form.classNames).contains(type.getName())) {
        return form;
      }
    }
    return type == GroupList.class || GroupView.class.isAssignableFrom(type) ? LIST : null;
  }

  /** The class that reading makes. */
  Class<?> type() throws ClassNotFoundException {
    return Class.forName(classNames[0], false, Form.class.getClassLoader());
  }

  boolean isFilled() {
    return making == Making.FILLED || making == Making.ORDERED;
  }

  /** The first part of what is {@code ORDERED}. */
  @Nullable Object orderOf(Object value) {
    return switch (this) {
      case PRIORITY_QUEUE -> ((PriorityQueue<?>) value).comparator();
      case TREE_SET -> ((TreeSet<?>) value).comparator();
      case TREE_MAP -> ((TreeMap<?, ?>) value).comparator();
      default -> CollectionType.keepsAccessOrder((LinkedHashMap<?, ?>) value);
    };
  }

  /** The other parts. */
  Collection<?> partsOf(Object value) throws ReflectiveOperationException {
    if (making == Making.OWN) {
      Method method = toParts;
      if (method == null) {
        method = opened("storedParts");
        toParts = method;
      }
      return (Collection<?>) method.invoke(value);
    }
    return switch (this) {
      case PAIR -> parts(((Pair<?, ?>) value).first(), ((Pair<?, ?>) value).second());
      case OPTIONAL_INT ->
          ((OptionalInt) value).isEmpty() ? parts() : parts(((OptionalInt) value).getAsInt());
      case OPTIONAL_LONG ->
          ((OptionalLong) value).isEmpty() ? parts() : parts(((OptionalLong) value).getAsLong());
      case OPTIONAL_DOUBLE ->
          ((OptionalDouble) value).isEmpty()
              ? parts()
              : parts(((OptionalDouble) value).getAsDouble());
      case UUID ->
          parts(((UUID) value).getMostSignificantBits(), ((UUID) value).getLeastSignificantBits());
      case DATE -> parts(((Date) value).getTime());
      case BIT_SET -> parts((Object) ((BitSet) value).toByteArray());
      case ATOMIC_INTEGER -> parts(((AtomicInteger) value).get());
      case ATOMIC_LONG -> parts(((AtomicLong) value).get());
      case INT_SUMMARY_STATISTICS -> {
        IntSummaryStatistics seen = (IntSummaryStatistics) value;
        yield parts(seen.getCount(), seen.getMin(), seen.getMax(), seen.getSum());
      }
      case LONG_SUMMARY_STATISTICS -> {
        LongSummaryStatistics seen = (LongSummaryStatistics) value;
        yield parts(seen.getCount(), seen.getMin(), seen.getMax(), seen.getSum());
      }
      case STRING_BUILDER -> parts(value.toString());
      case BIG_INTEGER -> parts(digits((BigInteger) value));
      case BIG_DECIMAL ->
          parts(digits(((BigDecimal) value).unscaledValue()), ((BigDecimal) value).scale());
      case INSTANT -> parts(((Instant) value).getEpochSecond(), ((Instant) value).getNano());
      case DURATION -> parts(((Duration) value).toSeconds(), ((Duration) value).toNanosPart());
      case LOCAL_DATE -> parts(((LocalDate) value).toEpochDay());
      case LOCAL_TIME -> parts(((LocalTime) value).toNanoOfDay());
      case LOCAL_DATE_TIME ->
          parts(
              ((LocalDateTime) value).toEpochSecond(ZoneOffset.UTC),
              ((LocalDateTime) value).getNano());
      case YEAR_MONTH -> parts(((YearMonth) value).getYear(), ((YearMonth) value).getMonthValue());
      case OFFSET_DATE_TIME ->
          parts(
              ((OffsetDateTime) value).toLocalDateTime(),
              ((OffsetDateTime) value).getOffset().getTotalSeconds());
      case ZONED_DATE_TIME ->
          parts(
              ((ZonedDateTime) value).toOffsetDateTime(),
              ((ZonedDateTime) value).getZone().getId());
      default ->
          value instanceof Collection<?> items ? items : parts(CollectionType.itemsOf(value));
    };
  }

  /** The empty container, of what {@link #isFilled}. */
  @SuppressWarnings("unchecked") // The comparator compared these very items before.
  Object create(@Nullable Object order, int parts) {
    return switch (this) {
      case ARRAY_LIST -> new ArrayList<>(parts);
      case LINKED_LIST -> new LinkedList<>();
      case ARRAY_DEQUE -> new ArrayDeque<>();
      case HASH_SET -> new HashSet<>();
      case LINKED_HASH_SET -> new LinkedHashSet<>();
      case HASH_MAP -> new HashMap<>();
      case CONCURRENT_HASH_MAP -> new ConcurrentHashMap<>();
      case PRIORITY_QUEUE -> new PriorityQueue<>((Comparator<Object>) order);
      case TREE_SET -> new TreeSet<>((Comparator<Object>) order);
      case TREE_MAP -> new TreeMap<>((Comparator<Object>) order);
      default -> new LinkedHashMap<>(16, 0.75f, Boolean.TRUE.equals(order));
    };
  }

  /** Makes the items all that a collection or map holds. */
  @SuppressWarnings("unchecked") // It was created to hold anything.
  static void fill(Object container, @Nullable Object[] items) {
    int held;
    if (container instanceof Map) {
      var map = (Map<@Nullable Object, @Nullable Object>) container;
      map.clear();
      for (int i = 0; i < items.length; i += 2) {
        map.put(items[i], items[i + 1]);
      }
      held = 2 * map.size();
    } else {
      var collection = (Collection<@Nullable Object>) container;
      collection.clear();
      Collections.addAll(collection, items);
      held = collection.size();
    }
    if (held != items.length) {
      throw new ByKeyException(
          "items of a " + container.getClass().getName() + " that were distinct are now equal");
    }
  }

  /** The object, of what is not filled. */
  Object build(Object[] parts) throws ReflectiveOperationException {
    if (making == Making.OWN) {
      Method method = fromParts;
      if (method == null) {
        method = opened("fromStoredParts", List.class);
        fromParts = method;
      }
      return method.invoke(null, Arrays.asList(parts));
    }
    boolean empty = parts.length == 0;
    return switch (this) {
      case PAIR -> new Pair<>(parts[0], parts[1]);
      case LIST -> Arrays.stream(parts).toList(); // Unlike List.of, it takes nulls.
      case SET -> Set.of(parts);
      case MAP -> {
        Map.Entry<?, ?>[] entries = new Map.Entry<?, ?>[parts.length / 2];
        for (int i = 0; i < entries.length; i++) {
          entries[i] = Map.entry(parts[2 * i], parts[2 * i + 1]);
        }
        yield Map.ofEntries(entries);
      }
      case SMALL_SET -> empty ? Collections.emptySet() : Collections.singleton(parts[0]);
      case SMALL_MAP ->
          empty ? Collections.emptyMap() : Collections.singletonMap(parts[0], parts[1]);
      case ARRAY_AS_LIST -> Arrays.asList(parts);
      case ENTRY -> new AbstractMap.SimpleImmutableEntry<>(parts[0], parts[1]);
      case SIMPLE_ENTRY -> new AbstractMap.SimpleEntry<>(parts[0], parts[1]);
      case OPTIONAL -> empty ? Optional.empty() : Optional.of(parts[0]);
      case OPTIONAL_INT -> empty ? OptionalInt.empty() : OptionalInt.of((int) parts[0]);
      case OPTIONAL_LONG -> empty ? OptionalLong.empty() : OptionalLong.of((long) parts[0]);
      case OPTIONAL_DOUBLE -> empty ? OptionalDouble.empty() : OptionalDouble.of((double) parts[0]);
      case UUID -> new UUID((long) parts[0], (long) parts[1]);
      case DATE -> new Date((long) parts[0]);
      case BIT_SET -> BitSet.valueOf((byte[]) parts[0]);
      case ATOMIC_INTEGER -> new AtomicInteger((int) parts[0]);
      case ATOMIC_LONG -> new AtomicLong((long) parts[0]);
      case INT_SUMMARY_STATISTICS ->
          new IntSummaryStatistics(
              (long) parts[0], (int) parts[1], (int) parts[2], (long) parts[3]);
      case LONG_SUMMARY_STATISTICS ->
          new LongSummaryStatistics(
              (long) parts[0], (long) parts[1], (long) parts[2], (long) parts[3]);
      case STRING_BUILDER -> new StringBuilder((String) parts[0]);
      case BIG_INTEGER ->
          parts[0] instanceof Long small
              ? BigInteger.valueOf(small)
              : new BigInteger((byte[]) parts[0]);
      case BIG_DECIMAL ->
          parts[0] instanceof Long small
              ? BigDecimal.valueOf(small, (int) parts[1])
              : new BigDecimal(new BigInteger((byte[]) parts[0]), (int) parts[1]);
      case INSTANT -> Instant.ofEpochSecond((long) parts[0], (int) parts[1]);
      case DURATION -> Duration.ofSeconds((long) parts[0], (int) parts[1]);
      case LOCAL_DATE -> LocalDate.ofEpochDay((long) parts[0]);
      case LOCAL_TIME -> LocalTime.ofNanoOfDay((long) parts[0]);
      case LOCAL_DATE_TIME ->
          LocalDateTime.ofEpochSecond((long) parts[0], (int) parts[1], ZoneOffset.UTC);
      case YEAR_MONTH -> YearMonth.of((int) parts[0], (int) parts[1]);
      case OFFSET_DATE_TIME ->
          OffsetDateTime.of((LocalDateTime) parts[0], ZoneOffset.ofTotalSeconds((int) parts[1]));
      case ZONED_DATE_TIME ->
          ((OffsetDateTime) parts[0]).atZoneSameInstant(ZoneId.of((String) parts[1]));
      default -> throw new IllegalStateException(this + " is filled");
    };
  }

  private Method opened(String name, Class<?>... parameters) throws ReflectiveOperationException {
    Method method = type().getDeclaredMethod(name, parameters);
    method.setAccessible(true);
    return method;
  }

  private static Collection<?> parts(@Nullable Object... parts) {
    return Arrays.asList(parts);
  }

  private static Object digits(BigInteger number) {
    return number.bitLength() < Long.SIZE ? (Object) number.longValue() : number.toByteArray();
  }
}

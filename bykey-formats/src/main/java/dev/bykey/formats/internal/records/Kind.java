package dev.bykey.formats.internal.records;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a cell can hold, with the classes that stand for it. */
public enum Kind {
  BOOLEAN(boolean.class, Boolean.class),
  BYTE(byte.class, Byte.class),
  SHORT(short.class, Short.class),
  INT(int.class, Integer.class),
  LONG(long.class, Long.class),
  FLOAT(float.class, Float.class),
  DOUBLE(double.class, Double.class),
  CHAR(char.class, Character.class),
  STRING(String.class),
  DECIMAL(BigDecimal.class),
  BIG_INTEGER(BigInteger.class),
  UUID(java.util.UUID.class),
  DATE(LocalDate.class),
  TIME(LocalTime.class),
  DATE_TIME(LocalDateTime.class),
  INSTANT(Instant.class),
  OFFSET_DATE_TIME(OffsetDateTime.class),
  ZONED_DATE_TIME(ZonedDateTime.class),
  YEAR(Year.class),
  YEAR_MONTH(YearMonth.class),
  DURATION(Duration.class),
  ENUM,
  RECORD,
  LIST(List.class),
  MAP(Map.class);

  @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
  private final List<Class<?>> classes;

  Kind(Class<?>... classes) {
    this.classes = List.of(classes);
  }

  /** Null if no cell can hold the class. */
  static @Nullable Kind of(Class<?> type) {
    for (Kind kind : values()) {
      if (kind.classes.contains(type)) {
        return kind;
      }
    }
    return type.isEnum() ? ENUM : type.isRecord() ? RECORD : null;
  }

  public boolean isNested() {
    return this == RECORD || this == LIST || this == MAP;
  }
}

package dev.bykey.formats;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names a record component's column, where its own name will not do: {@code @Column("Price
 * (EUR)")}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Column {
  /** The {@link #scale} of a component that gives none. */
  int DEFAULT_SCALE = 18;

  /** The column's name, for reading and for writing; the component's, if this is empty. */
  String value() default "";

  /**
   * How many of a {@code BigDecimal}'s 38 digits follow the point in a Parquet file that is
   * written. It also holds for those in a list or map.
   */
  int scale() default DEFAULT_SCALE;
}

package dev.bykey.formats.internal.records;

import dev.bykey.formats.internal.values.Moment;
import dev.bykey.formats.internal.values.ValueParser;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import org.jspecify.annotations.Nullable;

/** Makes dates and times of text: a common spelling, or one that only java.time prints. */
final class TimeTexts {
  private static final int DATE_CHARS = 10;

  private TimeTexts() {}

  /**
   * @throws IllegalArgumentException with the rest of a sentence that starts with the text
   */
  static Object parse(Kind kind, String text, ValueParser parser) {
    try {
      if (kind == Kind.YEAR) {
        return Year.of(Integer.parseInt(text));
      } else if (kind == Kind.DURATION) {
        return Duration.parse(
            text.startsWith("P0M") ? "P" + text.substring(3) : text); // Parquet's.
      } else if (kind == Kind.ZONED_DATE_TIME && text.endsWith("]") && !text.startsWith("[")) {
        return ZonedDateTime.parse(text.replace(' ', 'T'));
      }
      Moment moment = parser.moment(text);
      return moment == null ? withLongYear(kind, text.replace(' ', 'T')) : convert(kind, moment);
    } catch (DateTimeException | NumberFormatException e) {
      throw new IllegalArgumentException("is not " + example(kind), e);
    }
  }

  private static Object convert(Kind kind, Moment moment) {
    boolean local = moment.offset() == Moment.LOCAL;
    if ((kind == Kind.TIME) != (moment.form() == Moment.Form.TIME)
        || (kind == Kind.YEAR_MONTH) != (moment.form() == Moment.Form.MONTH)
        || (kind == Kind.TIME && !local && moment.offset() != 0)) { // Parquet's end in +00:00.
      throw new IllegalArgumentException("is not " + example(kind));
    }
    LocalDateTime time =
        LocalDateTime.ofEpochSecond(moment.localSeconds(), moment.nanos(), ZoneOffset.UTC);
    return switch (kind) {
      case TIME -> time.toLocalTime();
      case YEAR_MONTH -> YearMonth.from(time);
      default -> convert(kind, time, local ? null : ZoneOffset.ofTotalSeconds(moment.offset()));
    };
  }

  private static Object convert(Kind kind, LocalDateTime time, @Nullable ZoneOffset offset) {
    boolean local = kind == Kind.DATE || kind == Kind.DATE_TIME;
    if (local != (offset == null)) {
      throw new IllegalArgumentException(
          local
              ? "has an offset from UTC, so read it as an Instant or an OffsetDateTime"
              : "has no offset from UTC, so read it as a LocalDateTime");
    } else if (kind == Kind.DATE && !time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      throw new IllegalArgumentException("has a time of day, so read it as a LocalDateTime");
    } else if (offset == null) {
      return kind == Kind.DATE ? time.toLocalDate() : time;
    }
    return kind == Kind.INSTANT
        ? time.toInstant(offset)
        : kind == Kind.ZONED_DATE_TIME ? time.atZone(offset) : time.atOffset(offset);
  }

  /** ISO 8601 with a year that has a sign. */
  private static Object withLongYear(Kind kind, String text) {
    if (kind == Kind.TIME) {
      return LocalTime.parse(text);
    } else if (kind == Kind.YEAR_MONTH) { // It prints no sign, though its parser wants one.
      return YearMonth.parse(
          text.length() > 7 && Character.isDigit(text.charAt(0)) ? "+" + text : text);
    } else if (kind == Kind.INSTANT && text.indexOf('-', 1) > DATE_CHARS) {
      return Instant.parse(text); // Only an instant has years of ten digits.
    } else if (text.indexOf('T') < 0) {
      return convert(kind, LocalDate.parse(text).atStartOfDay(), null);
    }
    TemporalAccessor parsed = DateTimeFormatter.ISO_DATE_TIME.parse(text);
    return convert(kind, LocalDateTime.from(parsed), parsed.query(TemporalQueries.offset()));
  }

  private static String example(Kind kind) {
    return switch (kind) {
      case DATE -> "a date such as 2026-03-14";
      case TIME -> "a time such as 09:30:00";
      case DATE_TIME -> "a date and time such as 2026-03-14T09:30:00";
      case YEAR -> "a year";
      case YEAR_MONTH -> "a month such as 2026-03";
      case DURATION -> "a duration such as PT1H30M";
      default -> "a date and time such as 2026-03-14T09:30:00Z";
    };
  }
}

package dev.bykey.formats.internal.records;

import dev.bykey.internal.data.batch.Decimal64;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/** Reads dates and times from text: ISO 8601, with a space allowed for the T. */
final class TimeTexts {
  private static final int DATE_CHARS = 10;
  private static final int SECONDS_CHARS = 8;
  private static final int NANO_DIGITS = 9;

  private TimeTexts() {}

  /**
   * @throws IllegalArgumentException with the rest of a sentence that starts with the text
   */
  static Object parse(Kind kind, String text) {
    try {
      return switch (kind) {
        case TIME ->
            time(
                text.endsWith("+00:00")
                    ? text.substring(0, text.length() - 6)
                    : text); // Parquet's.
        case YEAR -> Year.of(Integer.parseInt(text));
        case YEAR_MONTH -> yearMonth(text);
        case DURATION ->
            Duration.parse(text.startsWith("P0M") ? "P" + text.substring(3) : text); // Parquet's.
        default -> moment(kind, text.replace(' ', 'T'));
      };
    } catch (DateTimeException | NumberFormatException e) {
      throw new IllegalArgumentException("is not " + example(kind), e);
    }
  }

  private static Object moment(Kind kind, String text) {
    if (kind == Kind.ZONED_DATE_TIME && text.endsWith("]")) {
      return ZonedDateTime.parse(text);
    } else if (kind == Kind.INSTANT && text.indexOf('-', 1) > DATE_CHARS) {
      return Instant.parse(text); // Only an instant has years of ten digits.
    }
    int mark = text.indexOf('T');
    int zone = mark < 0 ? text.length() : mark;
    while (zone < text.length() && "Z+-".indexOf(text.charAt(zone)) < 0) {
      zone++;
    }
    LocalDate date = date(mark < 0 ? text : text.substring(0, mark));
    LocalTime time = mark < 0 ? LocalTime.MIDNIGHT : time(text.substring(mark + 1, zone));
    boolean local = kind == Kind.DATE || kind == Kind.DATE_TIME;
    if (local != (zone == text.length())) {
      throw new IllegalArgumentException(
          local
              ? "has an offset from UTC, so read it as an Instant or an OffsetDateTime"
              : "has no offset from UTC, so read it as a LocalDateTime");
    } else if (kind == Kind.DATE && !time.equals(LocalTime.MIDNIGHT)) {
      throw new IllegalArgumentException("has a time of day, so read it as a LocalDateTime");
    } else if (local) {
      return kind == Kind.DATE ? date : date.atTime(time);
    }
    OffsetDateTime moment = OffsetDateTime.of(date, time, ZoneOffset.of(text.substring(zone)));
    return kind == Kind.INSTANT
        ? moment.toInstant()
        : kind == Kind.ZONED_DATE_TIME ? moment.toZonedDateTime() : moment;
  }

  // The usual forms are read here, since the JDK's parser takes several times as long.

  private static LocalDate date(String text) {
    return text.length() == DATE_CHARS && text.charAt(4) == '-' && text.charAt(7) == '-'
        ? LocalDate.of(digits(text, 0, 4), digits(text, 5, 7), digits(text, 8, 10))
        : LocalDate.parse(text);
  }

  private static LocalTime time(String text) {
    int decimals = text.length() - SECONDS_CHARS - 1;
    boolean hasDecimals =
        decimals > 0 && decimals <= NANO_DIGITS && text.charAt(SECONDS_CHARS) == '.';
    if ((text.length() != SECONDS_CHARS && !hasDecimals)
        || text.charAt(2) != ':'
        || text.charAt(5) != ':') {
      return LocalTime.parse(text);
    }
    long nanos =
        hasDecimals
            ? digits(text, SECONDS_CHARS + 1, text.length())
                * Decimal64.powerOfTen(NANO_DIGITS - decimals)
            : 0;
    return LocalTime.of(digits(text, 0, 2), digits(text, 3, 5), digits(text, 6, 8), (int) nanos);
  }

  /** {@code YearMonth} prints a long year without the sign that its parser wants. */
  private static YearMonth yearMonth(String text) {
    return YearMonth.parse(
        text.length() > 7 && Character.isDigit(text.charAt(0)) ? "+" + text : text);
  }

  private static int digits(String text, int from, int to) {
    int number = 0;
    for (int at = from; at < to; at++) {
      char c = text.charAt(at);
      if (c < '0' || c > '9') {
        throw new NumberFormatException();
      }
      number = 10 * number + (c - '0');
    }
    return number;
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

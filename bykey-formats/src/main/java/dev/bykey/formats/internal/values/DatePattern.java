package dev.bykey.formats.internal.values;

import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.values.Moment.Form;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A user's pattern for dates, as {@code TableOptions.dateFormat} describes it. */
public final class DatePattern implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int POSIX_FIRST_YEAR = 1969;
  private static final int SLOTS = 1 << 12;

  private record Known(String text, Moment moment) {}

  /** Threads share it without a lock, since all that it holds has only final fields. */
  private static final class Parser {
    final DateTimeFormatter formatter;
    final @Nullable Known[] recent = new Known[SLOTS];

    Parser(DateTimeFormatter formatter) {
      this.formatter = formatter;
    }
  }

  private final String written;
  private transient @Nullable Parser parser;

  /**
   * @throws IllegalArgumentException if it is no pattern
   */
  public DatePattern(String written) {
    this.written = written;
    try {
      parser = compile();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          TableException.quote(written) + " is no date pattern: " + e.getMessage(), e);
    }
  }

  /** Null if the text does not fit. */
  @Nullable Moment read(String text) {
    Parser own = parser;
    if (own == null) {
      own = compile();
      parser = own;
    }
    int slot = text.hashCode() & (SLOTS - 1);
    Known known = own.recent[slot];
    if (known == null || !known.text().equals(text)) {
      try {
        known = new Known(text, moment(own.formatter.parse(text.strip())));
      } catch (DateTimeException e) {
        return null;
      }
      own.recent[slot] = known;
    }
    return known.moment();
  }

  @Override
  public String toString() {
    return written;
  }

  private Parser compile() {
    String[] parts = written.split("@(?=[-\\w@]+$)", -1);
    Locale locale = Locale.US;
    int firstYear = POSIX_FIRST_YEAR;
    for (int i = 1; i < parts.length; i++) {
      if (parts[i].matches("\\d+")) {
        firstYear = Integer.parseInt(parts[i]);
      } else {
        locale = Locale.forLanguageTag(parts[i]);
      }
    }
    // The letters that are most often taken for their other case.
    String letters = parts[0].replaceAll("'[^']*'", "");
    if (letters.isBlank()) {
      throw new IllegalArgumentException("it is empty");
    } else if ((letters.contains("Y") && !letters.contains("w"))
        || (letters.contains("D") && letters.contains("M"))
        || (letters.contains("m") && !letters.matches(".*[HhKks].*"))) {
      throw new IllegalArgumentException("write y for the year, M for the month and d for the day");
    } else if (letters.contains("h") && !letters.contains("a") && !letters.contains("B")) {
      throw new IllegalArgumentException("write H for the hour, or add a for AM and PM");
    }
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    String[] around = parts[0].split("(?<![yu])(yy|uu)(?![yu])", -1);
    builder.appendPattern(around[0]);
    for (int i = 1; i < around.length; i++) {
      builder.appendValueReduced(ChronoField.YEAR, 2, 2, firstYear).appendPattern(around[i]);
    }
    builder.parseDefaulting(ChronoField.ERA, 1);
    return new Parser(builder.toFormatter(locale).withResolverStyle(ResolverStyle.STRICT));
  }

  private static Moment moment(TemporalAccessor parsed) {
    LocalDate date = parsed.query(TemporalQueries.localDate());
    LocalTime time = parsed.query(TemporalQueries.localTime());
    Form form = time == null ? Form.DATE : Form.DATE_TIME;
    if (date == null
        && time != null
        && !parsed.isSupported(ChronoField.MONTH_OF_YEAR)
        && !parsed.isSupported(ChronoField.DAY_OF_MONTH)) {
      form = Form.TIME;
      date = LocalDate.EPOCH;
    } else if (date == null) {
      form = Form.MONTH;
      date = Year.from(parsed).atMonth(parsed.get(ChronoField.MONTH_OF_YEAR)).atDay(1);
    }
    LocalTime clock = time == null ? LocalTime.MIDNIGHT : time;
    ZoneId zone = parsed.query(TemporalQueries.offset());
    zone = zone != null ? zone : parsed.query(TemporalQueries.zone());
    return new Moment(
        form,
        date.toEpochDay() * Days.SECONDS + clock.toSecondOfDay(),
        clock.get(ChronoField.NANO_OF_SECOND),
        zone == null
            ? Moment.LOCAL
            : date.atTime(clock).atZone(zone).getOffset().getTotalSeconds());
  }
}

package dev.bykey.formats.internal.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.formats.internal.values.Moment.Form;
import dev.bykey.internal.data.batch.Decimal64;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a date or time in one of its common spellings. Which number is the day may take the
 * rest of the column to tell, so that is left to {@link #moment}.
 */
final class DateText {
  // The orders of 01/02/03, as bits of a set.
  static final int DAY_FIRST = 1;
  static final int MONTH_FIRST = 2;
  static final int YEAR_FIRST = 4;
  static final int ANY_ORDER = 7;

  // Spreadsheets put the years between these in the 1900s, and POSIX in the 2000s.
  private static final int LAST_SHORT_YEAR = 29;
  private static final int FIRST_SHORT_YEAR = 69;

  private static final String[] MONTHS = {
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december"
  };
  private static final String[] WEEKDAYS = {
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"
  };
  private static final String[] FILLERS = {"t", "at", "of", "st", "nd", "rd", "th"};

  /** Not CST, IST, BST and others that stand for several zones. */
  private static final String[] ZONES = {
    "z", "utc", "gmt", "ut", "est", "edt", "mst", "mdt", "pst", "pdt", "cet", "cest", "jst"
  };

  private static final int[] ZONE_HOURS = {0, 0, 0, 0, -5, -4, -7, -6, -8, -7, 1, 2, 9};

  private final byte[] bytes;
  private final int end;
  private int at;

  /** The date's numbers in the order written, 16 bits each, and their widths, 4 bits each. */
  private long numbers;

  private int widths;
  private int count;

  /** What is between all the numbers, or a space if that varies. */
  private int separator;

  private int month;
  private int clock = -1;
  private int nanos;
  private int offset = Moment.LOCAL;

  private DateText(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.at = start;
    this.end = end;
  }

  static @Nullable DateText of(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return of(bytes, 0, bytes.length);
  }

  /** Null if it has the shape of no date or time. */
  static @Nullable DateText of(byte[] bytes, int start, int end) {
    DateText text = new DateText(bytes, start, end);
    return text.readAll() && text.isWhole() ? text : null;
  }

  /** Whether the text has a month's name and a number, whatever else it lacks. */
  static boolean namesMonth(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    DateText parts = new DateText(bytes, 0, bytes.length);
    return (parts.readAll() || parts.count > 1 || parts.clock >= 0)
        && parts.month > 0
        && parts.count > 0;
  }

  boolean needsOrder() {
    return count == 3 && width(0) <= 2;
  }

  /** Such as 10.11.12, which may as well be a version. */
  boolean isShortAndDotted() {
    return needsOrder() && separator == '.' && width(2) == 2;
  }

  Form form() {
    int parts = count + (month > 0 ? 1 : 0);
    return parts == 0
        ? Form.TIME
        : parts == 2 ? Form.MONTH : clock < 0 ? Form.DATE : Form.DATE_TIME;
  }

  /** The orders in which it is a date. */
  int orders() {
    int orders = 0;
    for (int order = 1; order < ANY_ORDER; order <<= 1) {
      orders |= day(order) == Days.NONE ? 0 : order;
    }
    return orders;
  }

  /** Whether it is read in an order with a year of two digits that could be in either century. */
  boolean lacksCentury(int orders) {
    for (int order = 1; order < ANY_ORDER; order <<= 1) {
      int place = yearPlace(order);
      if ((orders & order) != 0
          && count > 0
          && width(place) == 2
          && number(place) > LAST_SHORT_YEAR
          && number(place) < FIRST_SHORT_YEAR
          && day(order) != Days.NONE) {
        return true;
      }
    }
    return false;
  }

  /** Null unless these orders leave exactly one reading. */
  @Nullable Moment moment(int orders) {
    int tried = needsOrder() ? orders : DAY_FIRST;
    long day = Days.NONE;
    for (int rest = tried; rest != 0; rest &= rest - 1) {
      long reading = day(Integer.lowestOneBit(rest));
      if (reading != Days.NONE && day != Days.NONE && reading != day) {
        return null;
      }
      day = Math.max(day, reading);
    }
    return day == Days.NONE || lacksCentury(tried)
        ? null
        : new Moment(form(), day * Days.SECONDS + Math.max(clock, 0), nanos, offset);
  }

  /** The date's part of a pattern for this order, such as {@code M/d/yyyy}. */
  String pattern(int order) {
    String year = "y".repeat(width(yearPlace(order)));
    String mark = Character.toString(separator);
    return !needsOrder() || order == YEAR_FIRST
        ? String.join(mark, year, "M", "d")
        : order == DAY_FIRST
            ? String.join(mark, "d", "M", year)
            : String.join(mark, "M", "d", year);
  }

  private long day(int order) {
    if (count == 0) {
      return 0;
    }
    int place = yearPlace(order);
    int year = number(place);
    if (width(place) == 2) {
      year += year < FIRST_SHORT_YEAR ? 2000 : 1900;
    }
    if (month > 0) {
      return Days.of(year, month, count == 1 ? 1 : number(1 - place));
    } else if (count == 2) {
      return Days.of(year, number(1 - place), 1);
    } else if (place == 0) {
      // Only with hyphens is a short year often written first.
      boolean usual =
          width(0) == 4 || (width(0) == 2 && width(2) == 2 && (separator == '-' || number(0) > 31));
      return usual ? Days.of(year, number(1), number(2)) : Days.NONE;
    }
    return order == DAY_FIRST
        ? Days.of(year, number(1), number(0))
        : Days.of(year, number(0), number(1));
  }

  private int yearPlace(int order) {
    return count == 0 || width(0) == 4 || (count == 3 && order == YEAR_FIRST) ? 0 : count - 1;
  }

  private int number(int place) {
    return (int) (numbers >>> (16 * place)) & 0xFFFF;
  }

  private int width(int place) {
    return widths >>> (4 * place) & 0xF;
  }

  private boolean isWhole() {
    if (count == 0) {
      return month == 0 && clock >= 0;
    }
    int year = yearPlace(DAY_FIRST);
    for (int place = 0; place < count; place++) {
      if (place == year ? width(place) % 2 != 0 : width(place) > 2) {
        return false;
      }
    }
    if (form() == Form.MONTH) {
      return width(year) == 4 && clock < 0 && (month > 0 || separator == '-' || separator == '/');
    } else if (month > 0) {
      return count == 2;
    }
    boolean version = isShortAndDotted() && clock < 0 && width(0) + width(1) < 4;
    return count == 3 && !version && (separator == '-' || separator == '/' || separator == '.');
  }

  private boolean readAll() {
    int mark = ' ';
    while (at < end) {
      int next = peek(0);
      if (isDigit(next)) {
        if (!readNumber(mark)) {
          return false;
        }
        mark = ' ';
      } else if (isLetter(next)) {
        if (!readWord()) {
          return false;
        }
        mark = ' ';
      } else if (next == '-' || next == '/' || next == '.') {
        if (mark != ' ' || at + 1 == end || (count == 0 && month == 0 && isDigit(peek(1)))) {
          return false;
        }
        mark = next;
        at++;
      } else if (next == ',' || next == '[' || next == ']' || (next == ':' && count > 1)) {
        at++;
      } else if (!skipSpace()) {
        return false;
      }
    }
    return true;
  }

  private boolean readNumber(int mark) {
    int start = at;
    int number = digits(9);
    int width = at - start;
    if (width <= 2 && clock < 0 && (peek(0) == ':' || startsHalfOfDay(peek(0) == ' ' ? 1 : 0))) {
      return readClock(number, true);
    } else if (width == 8 && widths == 0 && peek(0) == 'T') { // 20260314T093000
      numbers = number / 10_000 | (long) (number / 100 % 100) << 16 | (long) (number % 100) << 32;
      widths = 0x224;
      count = 3;
      separator = '-';
      at++;
      return clock < 0 && isDigit(peek(1)) && readClock(digits(2), false);
    } else if (width > 4 || count == 3) {
      return false;
    }
    separator = count < 2 || mark == separator ? mark : ' ';
    numbers |= (long) number << (16 * count);
    widths |= width << (4 * count++);
    return true;
  }

  private boolean readClock(int writtenHour, boolean colons) {
    int hour = writtenHour;
    int minute = sixtieths(colons);
    boolean hasSeconds = colons ? peek(0) == ':' : isDigit(peek(0));
    int second = sixtieths(colons);
    if (hasSeconds && (peek(0) == '.' || peek(0) == ',') && isDigit(peek(1))) {
      int start = ++at;
      int fraction = digits(9);
      nanos = fraction * (int) Decimal64.powerOfTen(9 - (at - start));
    }
    if (isDigit(peek(0))) {
      return false;
    }
    skipSpace();
    if (startsHalfOfDay(0)) {
      hour = hour > 12 ? -1 : hour % 12 + ((peek(0) | ' ') == 'p' ? 12 : 0);
      at += peek(1) == '.' ? 3 : 2;
      at += peek(0) == '.' ? 1 : 0;
      skipSpace();
    }
    boolean span = peek(0) == '-' && count == 0 && !hasSeconds; // 09:00-10:00
    clock = hour * 3600 + minute * 60 + second;
    return hour >= 0 && hour < 24 && minute >= 0 && second >= 0 && !span && readOffset();
  }

  /** Minutes or seconds: 0 if they are left out, and -1 if they are bad. */
  private int sixtieths(boolean colon) {
    if (colon ? peek(0) != ':' : !isDigit(peek(0))) {
      return 0;
    }
    at += colon ? 1 : 0;
    int number = isDigit(peek(0)) && isDigit(peek(1)) ? digits(2) : -1;
    return number < 60 ? number : -1;
  }

  private boolean readOffset() {
    int sign = peek(0) == '+' ? 1 : peek(0) == '-' ? -1 : 0;
    if (sign == 0) {
      return true;
    }
    int start = ++at;
    int hours = digits(2);
    boolean colons = peek(0) == ':';
    int minutes = sixtieths(colons);
    int seconds = sixtieths(colons);
    offset = sign * (hours * 3600 + minutes * 60 + seconds);
    boolean valid = at > start && minutes >= 0 && seconds >= 0 && Math.abs(offset) <= 18 * 3600;
    skipSpace();
    if ((peek(0) == '[' && bytes[end - 1] == ']')
        || (peek(0) == '(' && bytes[end - 1] == ')')
        || (count == 3 && isLetter(peek(0)) && end - at <= 5)) {
      at = end; // The zone's name adds nothing.
    }
    return valid;
  }

  private boolean readWord() {
    int start = at;
    while (isLetter(peek(0))) {
      at++;
    }
    if (find(FILLERS, start, false) >= 0) {
      return (count > 0 || month > 0) && clock < 0 && at < end;
    }
    int found = find(MONTHS, start, true);
    if (found >= 0 && month == 0) {
      month = found + 1;
      return true;
    }
    found = clock < 0 || offset != Moment.LOCAL ? -1 : find(ZONES, start, false);
    if (found >= 0) {
      offset = 3600 * ZONE_HOURS[found];
      return offset != 0 || readOffset();
    }
    return find(WEEKDAYS, start, true) >= 0;
  }

  /** Finds the word that was just read, perhaps cut to three or more letters. */
  private int find(String[] words, int start, boolean cut) {
    int length = at - start;
    for (int i = 0; i < words.length; i++) {
      String word = words[i];
      boolean same = length == word.length() || (cut && length >= 3 && length < word.length());
      for (int j = 0; same && j < length; j++) {
        same = (bytes[start + j] | ' ') == word.charAt(j);
      }
      if (same) {
        return i;
      }
    }
    return -1;
  }

  private boolean startsHalfOfDay(int ahead) {
    int first = peek(ahead) | ' ';
    int m = ahead + (peek(ahead + 1) == '.' ? 2 : 1);
    return (first == 'a' || first == 'p') && (peek(m) | ' ') == 'm' && !isLetter(peek(m + 1));
  }

  /** Also the two spaces that do not break, which formatters put before AM and PM. */
  private boolean skipSpace() {
    int length =
        peek(0) == ' '
            ? 1
            : peek(0) == 0xC2 && peek(1) == 0xA0
                ? 2
                : peek(0) == 0xE2 && peek(1) == 0x80 && peek(2) == 0xAF ? 3 : 0;
    at += length;
    return length > 0;
  }

  private int digits(int most) {
    int number = 0;
    for (int last = Math.min(end, at + most); at < last && isDigit(bytes[at]); at++) {
      number = 10 * number + bytes[at] - '0';
    }
    return number;
  }

  private int peek(int ahead) {
    return at + ahead < end ? bytes[at + ahead] & 0xFF : 0;
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isLetter(int c) {
    return (c | ' ') >= 'a' && (c | ' ') <= 'z';
  }
}

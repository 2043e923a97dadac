package dev.bykey.formats.internal.values;

import dev.bykey.formats.internal.Notation;
import java.util.Currency;
import org.jspecify.annotations.Nullable;

/**
 * A number with a unit, or with an accountant's minus: {@code $5}, {@code 9kg}, {@code (20.10)}.
 *
 * @param number the sign and digits alone
 * @param unit empty if there is none
 * @param before the unit and its spaces, if they lead
 * @param after the same, if they follow
 */
public record Amount(String number, String unit, String before, String after) {
  private static final int LONGEST_AFFIX = 12;
  private static final String SIGNS = "()+-\u2212";
  private static final String MONEY = " kr kr. zł Kč Ft Fr. Rs Rs. Rp RM lei руб руб. грн 円 元 ";

  /** Only known units, since 5k, 1.2m, 12A and 1st are no amounts of k, m, A and st. */
  private static final String MEASURES =
      " % ‰ ° °C °F g kg mg µg oz mm cm km mi ft in yd m² m³ km² ha sqft l ml mL gal s ms µs ns h"
          + " kW MW GW Wh kWh MWh GWh Hz kHz MHz GHz hPa psi dB kcal kJ mph km/h m/s rpm bpm ppm"
          + " px kB KB MB GB TB KiB MiB GiB TiB Mbps pcs ";

  /** These may end in s. */
  private static final String COUNTED =
      " lb sec second min minute hr hour day week month yr year mile meter metre gram byte unit ";

  /** Null for a bare number, and for what is no number. */
  public static @Nullable Amount of(String text) {
    int from = 0;
    int to = text.length();
    while (from < to && from <= LONGEST_AFFIX && !isDigit(text.charAt(from))) {
      from++;
    }
    if (from == to) {
      return zero(text);
    }
    while (to > from && !isDigit(text.charAt(to - 1))) {
      to--;
    }
    if (to - from == text.length() || from > LONGEST_AFFIX || text.length() - to > LONGEST_AFFIX) {
      return null;
    } else if (from > 0
        && ".,".indexOf(text.charAt(from - 1)) >= 0
        && (from == 1 || !Character.isLetter(text.charAt(from - 2)))) {
      from--;
    }
    String digits = text.substring(from, to);
    String head = text.substring(0, from);
    String tail = text.substring(to);
    String before = without(SIGNS, head);
    String after = without(SIGNS, tail);
    String leading = trim(before);
    String trailing = trim(after);
    String signs = without(before + after, head + "0" + tail).replace('\u2212', '-');
    boolean bare = signs.equals("0") || signs.equals("+0");
    boolean booked = signs.equals("(0)") || signs.equals("0-");
    String unit =
        leading.isEmpty()
            ? trailingUnit(trailing)
            : trailing.isEmpty() && leads(leading, before) ? leading : null;
    if (unit == null
        || !(booked || (!unit.isEmpty() && (bare || signs.equals("-0"))))
        || !(head.contains(leading) && tail.contains(trailing))
        || !Notation.isNumber(digits)) {
      return null;
    }
    return new Amount(bare ? digits : "-" + digits, unit, before, after);
  }

  /** Spreadsheets write no money as {@code $ -}. */
  private static @Nullable Amount zero(String text) {
    String unit = trim(without("-", text));
    return text.indexOf('-') >= 0 && text.indexOf('-') == text.lastIndexOf('-') && isSymbol(unit)
        ? new Amount("0", unit, unit, "")
        : null;
  }

  private static boolean leads(String unit, String spaced) {
    // AMD64 is no money.
    return isSymbol(unit)
        || unit.equals("%")
        || (isMoney(unit) && (!spaced.endsWith(unit) || unit.endsWith(".")));
  }

  private static @Nullable String trailingUnit(String word) {
    if (word.isEmpty()
        || isSymbol(word)
        || isIn(MEASURES, word)
        || isIn(COUNTED, word)
        || isMoney(word)) {
      return word;
    }
    String singular = word.substring(0, word.length() - 1);
    return word.endsWith("s") && isIn(COUNTED, singular) ? singular : null;
  }

  /** Such as $ or US$, but not M$ or k€. */
  private static boolean isSymbol(String word) {
    int last = word.length() - 1;
    return last >= 0
        && Character.getType(word.charAt(last)) == Character.CURRENCY_SYMBOL
        && (last == 0 || isIn(" US$ A$ AU$ C$ CA$ HK$ MX$ NT$ NZ$ R$ S$ CN¥ JP¥ ", word));
  }

  private static boolean isMoney(String word) {
    if (word.length() != 3 || isIn(MONEY, word)) {
      return isIn(MONEY, word);
    } else if (!Character.isUpperCase(word.charAt(2)) || isIn(" ALL CUP TOP PHP ", word)) {
      return false; // Those are more often words.
    }
    try {
      return Currency.getInstance(word) != null;
    } catch (IllegalArgumentException unknown) {
      return false;
    }
  }

  private static boolean isIn(String words, String word) {
    return word.indexOf(' ') < 0 && words.contains(" " + word + " ");
  }

  private static String without(String chars, String text) {
    StringBuilder rest = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      if (chars.indexOf(text.charAt(i)) < 0) {
        rest.append(text.charAt(i));
      }
    }
    return rest.toString();
  }

  private static String trim(String text) {
    return text.replace('\u00A0', ' ').replace('\u202F', ' ').strip();
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}

package dev.bykey.formats.internal.values;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spots text whose order as text is not the one meant: it puts 9k above 10k. */
final class TextRanks {
  /** Compiled only for a column that gets this far. */
  private static final class Shapes {
    static final Pattern QUANTITY =
        Pattern.compile(
            "[-+(<>~v]?\\p{Sc}?\\h?\\d[-+\\d.,:/\\h]{0,40}(?:[\\p{L}\\p{Sc}%°/]{1,8}\\.?)?\\)?");
    static final Pattern MAGNITUDE = Pattern.compile("[^\\p{L}]*(?:[kKmMBT]|bn|mn)?");
    static final Pattern DATE =
        Pattern.compile(
            "(?:\\p{L}{2,10}\\.?,? )?(?:\\d\\d?([-/.])\\d\\d?\\1\\d{4}|\\d\\d?/\\d\\d?(?:/\\d\\d)?"
                + "|\\d\\d?\\.?[- ](?:de )?\\p{L}{3,10}\\.?[- ](?:de )?\\d\\d(?:\\d\\d)?"
                + "|\\p{L}{3,10}\\.? \\d\\d?, \\d{4}|[QH][1-4][- /]\\d{4})(?:,? .*)?");
  }

  private TextRanks() {}

  /** An example, if half of the values are like dates, or like quantities of varying width. */
  static @Nullable String misleading(List<String> values) {
    List<String> dates = new ArrayList<>();
    List<String> quantities = new ArrayList<>();
    for (String value : values) {
      if (DateText.namesMonth(value)) {
        dates.add(value);
      } else if (hasEarlyNumber(value)) {
        if (Shapes.DATE.matcher(value).matches()) {
          dates.add(value);
        } else if (Shapes.QUANTITY.matcher(value).matches()) {
          quantities.add(value);
        }
      }
    }
    if (!dates.isEmpty() && 2 * dates.size() >= values.size()) {
      return dates.get(0);
    }
    return 2 * quantities.size() >= values.size() && !areCodes(quantities)
        ? quantities.get(0)
        : null;
  }

  /** Whether all have their digits in the same places, and do not differ as 5k and 2M do. */
  private static boolean areCodes(List<String> values) {
    Set<String> shapes = new HashSet<>();
    Set<String> endings = new HashSet<>();
    boolean magnitudes = true;
    for (String value : values) {
      shapes.add(value.replaceAll("\\d", "0").replaceAll("\\p{L}", "a"));
      endings.add(value.replaceAll("\\P{L}", ""));
      magnitudes &= Shapes.MAGNITUDE.matcher(value).matches();
    }
    return shapes.size() <= 1 && !(magnitudes && endings.size() > 1);
  }

  /** Whether a digit starts a word near the front, which rules out names and codes like id001. */
  private static boolean hasEarlyNumber(String value) {
    for (int at = 0; at < Math.min(value.length(), 24); at++) {
      if (Character.isDigit(value.charAt(at))) {
        return at == 0
            || !Character.isLetter(value.charAt(at - 1))
            || (at == 1 && "vQH".indexOf(value.charAt(0)) >= 0 && value.length() > 4);
      }
    }
    return false;
  }
}

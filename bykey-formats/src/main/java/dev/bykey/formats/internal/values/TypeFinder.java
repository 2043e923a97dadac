package dev.bykey.formats.internal.values;

import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.Notation;
import dev.bykey.formats.internal.TableFile;
import dev.bykey.formats.internal.values.ColumnType.Kind;
import dev.bykey.formats.internal.values.Moment.Form;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a column the type that at least half of its first values have. */
final class TypeFinder {
  private final List<TableFile> files;
  private final int column;
  private final String name;
  private final List<String> values;

  private int orders = DateText.ANY_ORDER;

  /** Whether the user settled the order. */
  private boolean given;

  /** The first date that has several readings, and the first that needs an order at all. */
  private @Nullable String open;

  private @Nullable DateText ordered;

  TypeFinder(List<TableFile> files, int column, String name, List<String> values) {
    this.files = files;
    this.column = column;
    this.name = name;
    this.values = values;
  }

  ColumnType find(Conventions conventions) {
    DatePattern own = conventions.pattern(name);
    DatePattern pattern = own != null ? own : conventions.pattern("");
    given = pattern != null && takeOrder(pattern);
    ColumnType type = pattern == null || given ? null : byPattern(pattern, own != null);
    type = type != null ? type : numbers();
    type = type != null ? type : dates();
    if (type != null) {
      return type;
    }
    String misfit = TextRanks.misleading(values);
    return ColumnType.text(
        misfit == null
            ? null
            : doubt(
                misfit,
                "that would be out of order as text; use min_text or max_text to rank them so, or TableOptions.dateFormat if they are dates"));
  }

  /** A pattern such as d/M/yyyy only gives the order, so times may follow, and reading is quick. */
  private boolean takeOrder(DatePattern pattern) {
    String written = pattern.toString().replace("dd", "d").replace("MM", "M");
    int found = 0;
    for (String value : values) {
      DateText date = DateText.of(value);
      for (int order = 1;
          date != null && date.needsOrder() && order < DateText.ANY_ORDER;
          order <<= 1) {
        if (date.pattern(order).equals(written)) {
          if (date.lacksCentury(order) || order == DateText.YEAR_FIRST) {
            return false;
          }
          found = order;
        }
      }
    }
    orders = found == 0 ? orders : found;
    return found != 0;
  }

  private @Nullable ColumnType byPattern(DatePattern pattern, boolean forced) {
    int fitting = 0;
    Form form = Form.DATE;
    for (String value : values) {
      Moment moment = pattern.read(value);
      if (moment != null) {
        fitting++;
        form = moment.form();
      }
    }
    // One date that fits shows the user's order to be meant, and the others must then fail.
    boolean meant = fitting > 0 && (isHalf(fitting) || !Notation.isNumber(values.get(0)));
    return forced || meant
        ? ColumnType.dates(kind(form), pattern.toString(), DateText.ANY_ORDER, pattern, null)
        : null;
  }

  private @Nullable ColumnType numbers() {
    int numbers = 0;
    Unit unit = null;
    for (String value : values) {
      boolean bare = Notation.isNumber(value);
      Amount amount = bare ? null : Amount.of(value);
      numbers += bare || amount != null ? 1 : 0;
      if (unit == null && amount != null && !amount.unit().isEmpty()) {
        unit = new Unit(amount, value);
      }
    }
    return isHalf(numbers) ? ColumnType.numbers(notation(), unit) : null;
  }

  /** Where files differ, each number must speak for itself. */
  private Notation notation() {
    Notation common = null;
    for (TableFile file : files) {
      Notation own = file.notation(column);
      common =
          common == null || common == own
              ? own
              : common.mark != own.mark
                  ? Notation.UNKNOWN
                  : own.mark == '.' ? Notation.LIKELY_POINT : Notation.LIKELY_COMMA;
    }
    return common == null ? Notation.LIKELY_POINT : common;
  }

  private @Nullable ColumnType dates() {
    List<Form> forms = new ArrayList<>();
    int shaped = 0;
    for (String value : values) {
      DateText date = DateText.of(value);
      shaped += date == null ? 0 : 1;
      if (date != null && date.orders() != 0) {
        forms.add(date.form());
        narrow(value, date);
      }
    }
    int months = Collections.frequency(forms, Form.MONTH);
    int timed = Collections.frequency(forms, Form.DATE_TIME);
    int dates = months + timed + Collections.frequency(forms, Form.DATE);
    if (isHalf(Collections.frequency(forms, Form.TIME))) {
      return ColumnType.dates(Kind.TIME, "", DateText.ANY_ORDER, null, null);
    } else if (!isHalf(dates) || (months == dates && shaped > dates)) { // 2011-12 beside 2012-13
      return null;
    }
    if (ordered != null && Integer.bitCount(orders) > 1) {
      readOn();
    }
    if (!given && ordered != null && ordered.isShortAndDotted() && orders == DateText.MONTH_FIRST) {
      return null; // Versions, more likely.
    }
    String doubt = dateDoubt();
    String detail = ordered != null && Integer.bitCount(orders) == 1 ? ordered.pattern(orders) : "";
    return ColumnType.dates(timed > 0 ? Kind.DATE_TIME : Kind.DATE, detail, orders, null, doubt);
  }

  private void readOn() {
    try (ColumnCells cells = new ColumnCells(files, column)) {
      for (String text; Integer.bitCount(orders) > 1 && (text = cells.next()) != null; ) {
        DateText date = DateText.of(text);
        if (date != null && date.orders() != 0) {
          narrow(text, date);
        }
      }
    }
  }

  private void narrow(String text, DateText date) {
    if (date.needsOrder() && orders != 0) {
      ordered = ordered == null ? date : ordered;
      orders &= given ? orders : date.orders();
      if (orders == 0 || (open == null && date.moment(orders) == null)) {
        open = text;
      }
    }
  }

  private @Nullable String dateDoubt() {
    DateText date = open == null ? null : DateText.of(open);
    if (open != null && date != null && Integer.bitCount(orders) != 1) {
      List<String> patterns = new ArrayList<>();
      for (int order = 1; order < DateText.ANY_ORDER; order <<= 1) {
        if (orders == 0 ? order != DateText.YEAR_FIRST : (orders & order) != 0) {
          patterns.add(date.pattern(order));
        }
      }
      return doubt(
          open,
          (orders == 0 ? "that disagree on" : "that do not show")
              + " whether the day or the month is first; say so with TableOptions.dateFormat "
              + String.join(" or ", patterns));
    }
    for (String value : values) {
      date = DateText.of(value);
      if (date != null && date.lacksCentury(orders)) {
        return doubt(
            value,
            "that could be in either century; give TableOptions.dateFormat a pattern with the first possible year, such as "
                + (date.needsOrder() ? date.pattern(Integer.lowestOneBit(orders)) : "d-MMM-yy")
                + "@1930");
      }
    }
    return null;
  }

  private String doubt(String example, String problem) {
    return "column "
        + TableException.quote(name)
        + " has values such as "
        + TableException.quote(example)
        + " "
        + problem;
  }

  private boolean isHalf(int count) {
    return 2 * count >= values.size();
  }

  private static Kind kind(Form form) {
    return form == Form.TIME ? Kind.TIME : form == Form.DATE_TIME ? Kind.DATE_TIME : Kind.DATE;
  }
}

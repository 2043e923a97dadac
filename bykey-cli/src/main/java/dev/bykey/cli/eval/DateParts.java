package dev.bykey.cli.eval;

import dev.bykey.cli.query.Operator;
import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.values.ColumnType;
import dev.bykey.internal.data.batch.Texts;
import dev.bykey.internal.util.Bytes;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.Arrays;

/** The year, quarter, month, week, day or hour that a date lies in, as text that sorts in order. */
final class DateParts extends Strings {
  private static final int SECONDS_IN_HOUR = 3600;
  private static final int HOURS_IN_DAY = 24;
  private static final int CACHED = 1 << 12;
  private static final int LONGEST = 24;

  private final Operator part;
  private final Strings dates;
  private final ColumnType type;
  private final Input input;
  private final int column;

  // The texts of recent days or hours, which are all ASCII.
  private final long[] periods = new long[CACHED];
  private final byte[] cache = new byte[LONGEST * CACHED + Bytes.SLACK];
  private final int[] lengths = new int[CACHED];

  DateParts(Operator part, Strings dates, ColumnType type, Input input, int column) {
    this.part = part;
    this.dates = dates;
    this.type = type;
    this.input = input;
    this.column = column;
    Arrays.fill(periods, Long.MIN_VALUE);
  }

  @Override
  public Texts of(Selection rows) {
    Texts texts = dates.of(rows);
    byte[] target = bytes.reserve(LONGEST * rows.size);
    for (int i = 0; i < rows.size; i++) {
      int row = rows.rows[i];
      int start = bytes.size();
      if (!texts.isEmpty(row)) {
        int slot = slotOf(texts, row);
        Bytes.copy(cache, LONGEST * slot, target, start, lengths[slot]);
        bytes.setSize(start + lengths[slot]);
      }
      end(row, start, texts.isEmpty(row));
    }
    return finish();
  }

  private int slotOf(Texts texts, int row) {
    long seconds;
    try {
      seconds = type.localSeconds(texts, row);
    } catch (IllegalArgumentException e) {
      throw input.error(column, row, TableException.quote(texts.get(row)) + " " + e.getMessage());
    }
    long period =
        part == Operator.HOUR
            ? Math.floorDiv(seconds, SECONDS_IN_HOUR)
            : Math.floorDiv(seconds, SECONDS_IN_HOUR * HOURS_IN_DAY);
    int slot = (int) period & (CACHED - 1);
    if (periods[slot] != period) {
      remember(slot, period);
    }
    return slot;
  }

  private void remember(int slot, long period) {
    byte[] text = textOf(period).getBytes(StandardCharsets.UTF_8);
    System.arraycopy(text, 0, cache, LONGEST * slot, text.length);
    lengths[slot] = text.length;
    periods[slot] = period;
  }

  private String textOf(long period) {
    LocalDate date =
        LocalDate.ofEpochDay(part == Operator.HOUR ? Math.floorDiv(period, HOURS_IN_DAY) : period);
    String day = date.toString();
    return switch (part) {
      case YEAR -> Integer.toString(date.getYear());
      case QUARTER ->
          day.substring(0, day.length() - "01-01".length()) + "Q" + (date.getMonthValue() + 2) / 3;
      case MONTH -> day.substring(0, day.length() - "-01".length());
      case WEEK ->
          date.get(IsoFields.WEEK_BASED_YEAR)
              + "-W"
              + twoDigits(date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
      case DAY -> day;
      default ->
          (type.kind() == ColumnType.Kind.TIME ? "" : day + "T")
              + twoDigits(Math.floorMod(period, HOURS_IN_DAY));
    };
  }

  private static String twoDigits(int number) {
    return (number < 10 ? "0" : "") + number;
  }
}

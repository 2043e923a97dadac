package dev.bykey.bench.suites;

import static dev.bykey.bench.data.Rows.pick;
import static dev.bykey.bench.data.Rows.skewed;

import dev.bykey.bench.data.Rows;
import dev.bykey.bench.data.TextFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** The example programs that are timed as whole processes, and their input. */
final class Programs {
  static final int PAGE_RANK_ROUNDS = 5;

  /** Writes a program's input, of so many lines, and returns its arguments. */
  interface Input {
    List<String> write(Path directory, long lines) throws IOException;
  }

  /** A line of its input counts as {@code rowsPerLine} rows, since it costs more than one. */
  record Program(String name, String example, int rowsPerLine, Input input) {}

  static final List<Program> ALL =
      List.of(
          new Program("program-visits", "Visits", 4, Programs::webLog),
          new Program("program-page-rank", "PageRank", 10, Programs::links),
          new Program("program-reconcile", "Reconcile", 4, Programs::ledgerAndBank));

  private static final LocalDateTime LOG_START = LocalDateTime.of(2025, 3, 3, 0, 0);
  private static final DateTimeFormatter LOG_TIME =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss", Locale.US);

  private Programs() {}

  /** A day's log in order of time, with about twenty requests for each visitor. */
  private static List<String> webLog(Path directory, long lines) throws IOException {
    Path log =
        TextFiles.lines(
            directory.resolve("access.log"),
            lines,
            i -> {
              long visitor = pick(i, lines / 20);
              String address =
                  "10." + (visitor >> 16) + "." + (visitor >> 8 & 255) + "." + (visitor & 255);
              String time = LOG_TIME.format(LOG_START.plusSeconds(i * 86_400 / lines));
              String request = "GET /page" + skewed(i + lines, 10_000) + " HTTP/1.1";
              return address + " - - [" + time + " +0000] \"" + request + "\" 200 " + Rows.value(i);
            });
    return List.of(log.toString());
  }

  /** Ten links from each page, mostly to popular ones. */
  private static List<String> links(Path directory, long lines) throws IOException {
    long pages = Math.max(1, lines / 10);
    Path links =
        TextFiles.lines(
            directory.resolve("links.txt"),
            lines,
            i -> "page" + i % pages + " page" + skewed(i, pages));
    return List.of(links.toString(), String.valueOf(PAGE_RANK_ROUNDS));
  }

  /** Two files in opposite orders. One reference in fifty is in one file only, or differs. */
  private static List<String> ledgerAndBank(Path directory, long lines) throws IOException {
    long each = lines / 2;
    Path ledger = TextFiles.lines(directory.resolve("ledger.csv"), each, i -> payment(i, 0));
    Path bank =
        TextFiles.lines(
            directory.resolve("bank.csv"),
            each,
            i -> payment(each + each / 100 - i, i % 100 == 0 ? 1 : 0));
    return List.of(ledger.toString(), bank.toString());
  }

  private static String payment(long reference, long extraCents) {
    return "INV-" + reference + "," + BigDecimal.valueOf(pick(reference, 100_000) + extraCents, 2);
  }
}

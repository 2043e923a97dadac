import dev.bykey.Pair;
import dev.bykey.rdd.ByKey;
import dev.bykey.rdd.PairRdd;
import dev.bykey.rdd.Rdd;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Compares a ledger with a bank statement, and prints how many references agree and the first ten
 * that do not. Both files have lines of {@code reference,amount}, with or without that header;
 * amounts under one reference are added up.
 *
 * <pre>bykey run examples/Reconcile.java [ledger.csv bank.csv]</pre>
 */
public class Reconcile {
  private static final List<String> LEDGER = List.of("A-1,120.00", "A-2,75.50", "A-3,19.99", "A-4,300");
  private static final List<String> BANK = List.of("A-1,100.00", "A-1,20.00", "A-2,75.05", "A-4,300.00", "B-9,5.00");

  enum Status {
    MATCHED,
    AMOUNTS_DIFFER,
    ONLY_IN_LEDGER,
    ONLY_IN_BANK
  }

  record Finding(Status status, long ledgerCents, long bankCents) implements Serializable {}

  public static void main(String[] args) {
    if (args.length != 0 && args.length != 2) {
      System.err.println("usage: bykey run Reconcile.java [LEDGER BANK]");
      System.exit(2);
    }
    try (ByKey ctx = ByKey.create()) {
      Rdd<String> ledger = args.length > 0 ? ctx.textFile(args[0]) : ctx.parallelize(LEDGER);
      Rdd<String> bank = args.length > 0 ? ctx.textFile(args[1]) : ctx.parallelize(BANK);

      PairRdd<String, Finding> findings =
          totals(ledger).fullOuterJoin(totals(bank)).mapValues(both -> compare(both.first(), both.second()));

      System.out.println(new TreeMap<>(findings.map(row -> row.second().status()).countByValue()));
      for (Pair<String, Finding> row :
          findings.filter(row -> row.second().status() != Status.MATCHED).sortByKey().take(10)) {
        Finding finding = row.second();
        BigDecimal gap = BigDecimal.valueOf(Math.subtractExact(finding.bankCents(), finding.ledgerCents()), 2);
        System.out.println(row.first() + "\t" + finding.status() + "\t" + gap);
      }
    }
  }

  static PairRdd<String, Long> totals(Rdd<String> lines) {
    return lines
        .filter(line -> !line.isBlank() && !line.equals("reference,amount"))
        .mapToPair(Reconcile::parse)
        .reduceByKey(Math::addExact);
  }

  static Finding compare(Optional<Long> ledger, Optional<Long> bank) {
    Status status;
    if (!bank.isPresent()) {
      status = Status.ONLY_IN_LEDGER;
    } else if (!ledger.isPresent()) {
      status = Status.ONLY_IN_BANK;
    } else {
      status = ledger.equals(bank) ? Status.MATCHED : Status.AMOUNTS_DIFFER;
    }
    return new Finding(status, ledger.orElse(0L), bank.orElse(0L));
  }

  static Pair<String, Long> parse(String line) {
    int comma = line.indexOf(',');
    if (comma < 0) {
      throw new IllegalArgumentException("a line must be reference,amount: " + line);
    }
    long cents = new BigDecimal(line.substring(comma + 1).strip()).movePointRight(2).longValueExact();
    return new Pair<>(line.substring(0, comma), cents);
  }
}

package dev.bykey.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.cli.options.EngineFlag;
import dev.bykey.cli.options.Refusal;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;

/** Starts a well-formed {@code bykey run} without picocli, which takes longer than a small job. */
public final class QuickRun {
  private QuickRun() {}

  /** Runs the job and returns its exit status, or does nothing if the arguments need picocli. */
  public static OptionalInt attempt(String[] args) {
    if (args.length == 0 || !args[0].equals("run")) {
      return OptionalInt.empty();
    }
    Map<EngineFlag, String> flags = new HashMap<>();
    int next = 1;
    while (next + 1 < args.length && args[next].startsWith("-")) {
      String word = args[next++];
      int equals = word.indexOf('=');
      EngineFlag flag = EngineFlag.spelt(equals < 0 ? word : word.substring(0, equals));
      String value = equals < 0 ? args[next++] : word.substring(equals + 1);
      if (flag == null || value.startsWith("-") || flags.put(flag, value) != null) {
        return OptionalInt.empty();
      }
    }
    if (next == args.length || args[next].startsWith("-")) {
      return OptionalInt.empty();
    }
    return OptionalInt.of(run(flags, args[next], Arrays.copyOfRange(args, next + 1, args.length)));
  }

  private static int run(Map<EngineFlag, String> flags, String file, String[] arguments) {
    try {
      for (Map.Entry<EngineFlag, String> flag : flags.entrySet()) {
        flag.getKey().set(flag.getValue());
      }
      return JobRunner.run(file, arguments);
    } catch (Refusal refusal) {
      return refusal.report(new PrintWriter(System.err, true, UTF_8));
    }
  }
}

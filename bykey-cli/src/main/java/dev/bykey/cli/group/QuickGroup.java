package dev.bykey.cli.group;

import dev.bykey.cli.group.GroupCommand.Streams;
import java.util.OptionalInt;

/**
 * Starts the commonest forms of {@code bykey group} without picocli, whose classes are too old for
 * the JVM's archive and take longer to load than a small file takes to group.
 */
public final class QuickGroup {
  private QuickGroup() {}

  /** Runs the command and returns its exit status, or does nothing if it needs picocli. */
  public static OptionalInt attempt(String[] args) {
    return args.length > 0 && args[0].equals("group")
        ? attempt(args, 1, Streams.standard())
        : OptionalInt.empty();
  }

  static OptionalInt attempt(String[] args, int first, Streams streams) {
    GroupCommand command = new GroupCommand(streams);
    for (int next = first; next < args.length; ) {
      String word = args[next++];
      int equals = word.startsWith("--") ? word.indexOf('=') : -1;
      if (!word.startsWith("-")) {
        command.files.add(word);
      } else if (word.equals("--desc") && !command.output.descending) {
        command.output.descending = true;
      } else if (word.equals("--unsorted") && !command.output.unsorted) {
        command.output.unsorted = true;
      } else if (equals < 0
          ? next == args.length || !set(command, word, args[next++])
          : !set(command, word.substring(0, equals), word.substring(equals + 1))) {
        return OptionalInt.empty();
      }
    }
    return OptionalInt.of(command.call());
  }

  /** Returns false for another flag, a repeated one, or a value that picocli might refuse. */
  private static boolean set(GroupCommand command, String flag, String value) {
    OutputFlags output = command.output;
    if (value.isEmpty() || value.startsWith("-")) {
      return false;
    } else if (flag.equals("-b") || flag.equals("--by")) {
      command.by.add(value);
    } else if (flag.equals("-a") || flag.equals("--agg")) {
      command.aggregates.add(value);
    } else if ((flag.equals("-o") || flag.equals("--output")) && output.file == null) {
      output.file = value;
    } else if (flag.equals("--sort") && output.sort == null) {
      output.sort = value;
    } else if (flag.equals("--limit") && output.limit == Listing.NO_LIMIT) {
      try {
        output.limit = Integer.parseInt(value);
      } catch (NumberFormatException e) {
        return false;
      }
    } else {
      return false;
    }
    return true;
  }
}

package dev.bykey.cli.options;

import dev.bykey.formats.internal.ColumnNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A command's parsed arguments. A value is written {@code --by k}, {@code --by=k}, {@code -b k},
 * {@code -b=k} or {@code -bk}, and {@code --} ends the flags.
 *
 * <p>picocli does not parse them because loading it takes longer than a small job.
 */
public final class Arguments {
  private final Map<Flag, List<String>> values = new HashMap<>();
  private final List<String> positionals = new ArrayList<>();

  private Arguments() {}

  /** Parses words among which flags may stand anywhere. */
  public static Arguments parse(List<Flag> flags, List<String> words) {
    return parse(flags, words, false);
  }

  private static Arguments parse(List<Flag> flags, List<String> words, boolean stopAtPositional) {
    Arguments parsed = new Arguments();
    int next = 0;
    while (next < words.size()) {
      String word = words.get(next++);
      if (word.equals("--")) {
        break;
      } else if (word.equals("-") || !word.startsWith("-")) {
        parsed.positionals.add(word);
        if (stopAtPositional) {
          break;
        }
        continue;
      }
      Flag flag = find(flags, word);
      if (flag == null) {
        throw unknown(flags, word);
      }
      String value = word.substring(nameIn(word).length());
      if (flag.label.isEmpty()) {
        if (!value.isEmpty()) {
          throw new UsageException(flag.longName + " takes no value");
        }
      } else if (!value.isEmpty()) {
        value = value.startsWith("=") ? value.substring(1) : value;
      } else if (next == words.size()
          || words.get(next).equals("--")
          || find(flags, words.get(next)) != null) {
        throw new UsageException(
            flag.longName + " needs a value: " + flag.longName + "=" + flag.label);
      } else {
        value = words.get(next++);
      }
      parsed.add(flag, value);
    }
    parsed.positionals.addAll(words.subList(next, words.size()));
    return parsed;
  }

  /** Parses flags up to the first positional argument, and takes all the rest as positional. */
  public static Arguments parseLeading(List<Flag> flags, List<String> words) {
    return parse(flags, words, true);
  }

  private static @Nullable Flag find(List<Flag> flags, String word) {
    if (word.length() > 1) {
      String name = nameIn(word);
      for (Flag flag : flags) {
        if (name.equals(flag.longName) || name.equals(flag.shortName)) {
          return flag;
        }
      }
    }
    return null;
  }

  private static UsageException unknown(List<Flag> flags, String word) {
    List<String> names = new ArrayList<>();
    for (Flag flag : flags) {
      names.add(flag.longName);
    }
    String nearest = ColumnNames.nearest(nameIn(word), names);
    return new UsageException(
        "Unknown option "
            + word
            + (nearest == null ? "" : "; the nearest is " + nearest)
            + "; --help lists the options");
  }

  private static String nameIn(String word) {
    int end =
        word.startsWith("--") || word.startsWith(Flag.CLASSPATH.shortName) ? word.indexOf('=') : 2;
    return end < 0 ? word : word.substring(0, end);
  }

  private void add(Flag flag, String value) {
    if (has(flag) && !flag.isRepeatable()) {
      throw new UsageException(flag.longName + " can be given only once");
    }
    List<String> given = new ArrayList<>(all(flag));
    given.add(value);
    values.put(flag, given);
  }

  /** The arguments that are neither flags nor their values. */
  public List<String> positionals() {
    return positionals;
  }

  /** Whether the flag was given. */
  public boolean has(Flag flag) {
    return values.containsKey(flag);
  }

  /** The values of a repeatable flag, in order. */
  public List<String> all(Flag flag) {
    return values.getOrDefault(flag, List.of());
  }

  /** The flag's value, or null if it was not given. */
  public @Nullable String text(Flag flag) {
    return has(flag) ? all(flag).get(0) : null;
  }

  /** The flag's value as a whole number from 0 to {@code max}. */
  public long number(Flag flag, long max, long ifAbsent) {
    String text = text(flag);
    try {
      long number = text == null ? ifAbsent : Long.parseLong(text);
      if (number < 0 || number > max) {
        throw new UsageException(
            flag.longName
                + " takes a number from 0 "
                + (number < 0 ? "up" : "to " + max)
                + ", not "
                + text);
      }
      return number;
    } catch (NumberFormatException e) {
      throw new UsageException(
          flag.longName + " must be a whole number, but is \"" + text + "\"", e);
    }
  }

  /** The choice that the flag names, in any letter case, or null if it was not given. */
  public <E extends Enum<E>> @Nullable E choice(Flag flag, E[] choices) {
    String text = text(flag);
    if (text == null) {
      return null;
    }
    List<String> names = new ArrayList<>();
    for (E choice : choices) {
      if (choice.name().equalsIgnoreCase(text)) {
        return choice;
      }
      names.add(choice.name().toLowerCase(Locale.ROOT));
    }
    throw new UsageException(
        flag.longName + " takes one of " + String.join(", ", names) + ", not \"" + text + "\"");
  }
}

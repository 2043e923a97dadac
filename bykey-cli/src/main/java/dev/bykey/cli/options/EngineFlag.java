package dev.bykey.cli.options;

import dev.bykey.rdd.ByKey;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A flag that sets the system property of the same name, which {@code ByKey.create()} reads. */
public enum EngineFlag {
  THREADS("threads"),
  MEMORY("memory"),
  MASTER("master"),
  REPORT("report");

  private final String word;

  EngineFlag(String word) {
    this.word = word;
  }

  /** Returns the flag that is spelt like {@code --threads}, or null. */
  public static @Nullable EngineFlag spelt(String spelling) {
    for (EngineFlag flag : values()) {
      if (spelling.equals("--" + flag.word)) {
        return flag;
      }
    }
    return null;
  }

  /** Sets this flag's property, or throws a {@link Refusal} if the value is not one it takes. */
  public void set(String value) {
    try {
      if (this == THREADS) {
        ByKey.builder().threads(Integer.parseInt(value));
      } else if (this == MEMORY) {
        ByKey.builder().memory(value);
      } else if (this == REPORT) {
        ByKey.builder().report(Path.of(value));
      }
    } catch (NumberFormatException e) {
      throw new Refusal("--" + word + " must be a whole number, but is \"" + value + "\"", e);
    } catch (IllegalArgumentException e) {
      throw new Refusal("bad --" + word + ": " + e.getMessage(), e);
    }
    System.setProperty("bykey." + word, value);
  }
}

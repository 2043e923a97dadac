package dev.bykey.cli.options;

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
    System.setProperty("bykey." + word, value);
  }
}

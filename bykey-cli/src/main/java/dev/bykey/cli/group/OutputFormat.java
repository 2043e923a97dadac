package dev.bykey.cli.group;

import java.util.Locale;

/** The choices of {@code --to}. */
enum OutputFormat {
  CSV,
  TSV,
  JSONL,
  TABLE;

  /** The format that a file's name suggests. */
  static OutputFormat forFile(String file) {
    String name = file.toLowerCase(Locale.ROOT);
    name = name.endsWith(".gz") ? name.substring(0, name.length() - ".gz".length()) : name;
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "tsv" -> TSV;
      case "jsonl", "ndjson", "json" -> JSONL;
      default -> CSV;
    };
  }
}

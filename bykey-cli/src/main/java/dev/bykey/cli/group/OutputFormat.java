package dev.bykey.cli.group;

/** The choices of {@code --to}. */
enum OutputFormat {
  CSV,
  TSV,
  JSONL,
  PARQUET,
  TABLE
}

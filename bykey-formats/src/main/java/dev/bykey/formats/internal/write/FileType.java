package dev.bykey.formats.internal.write;

import dev.bykey.formats.TableOptions.Format;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a file's name says that it holds.
 *
 * @param format null if the name does not say
 */
public record FileType(@Nullable Format format, Compression compression) {
  /** Text under such a name would mislead whatever opens it. */
  private static final String UNWRITABLE =
      " 7z arrow avro br bz2 db doc docx duckdb feather h5 lz4 lzma lzo numbers ods orc pdf"
          + " pickle pkl rar sav snappy sqlite tar tgz xls xlsb xlsm xlsx xml xz z zip zstd ";

  /** Throws an IllegalArgumentException for the name of a format that cannot be written. */
  public static FileType of(String path) {
    String name = path.toLowerCase(Locale.ROOT);
    while (name.endsWith("/")) {
      name = name.substring(0, name.length() - 1);
    }
    name = name.substring(name.lastIndexOf('/') + 1);
    Compression compression =
        name.endsWith(".gz")
            ? Compression.GZIP
            : name.endsWith(".zst") ? Compression.ZSTD : Compression.NONE;
    name = compression == Compression.NONE ? name : name.substring(0, name.lastIndexOf('.'));
    String extension = name.indexOf('.') < 0 ? "" : name.substring(name.lastIndexOf('.') + 1);
    if (extension.equals("gz")
        || extension.equals("zst")
        || UNWRITABLE.contains(" " + extension + " ")) {
      throw refusal(path, "bykey does not write ." + extension + " files");
    }
    Format format =
        switch (extension) {
          case "csv" -> Format.CSV;
          case "tsv" -> Format.TSV;
          case "jsonl", "ndjson", "json" -> Format.JSONL;
          case "parquet" -> Format.PARQUET;
          default -> null;
        };
    return new FileType(format, compression);
  }

  /** Throws an IllegalArgumentException if the name asks for Parquet to be compressed again. */
  public void requireFits(Format chosen, String path) {
    if (chosen == Format.PARQUET && compression != Compression.NONE) {
      throw refusal(path, "Parquet is compressed inside the file");
    }
  }

  /** How the names of files of this format and compression end. */
  String extension(Format chosen) {
    String packed =
        compression == Compression.GZIP ? ".gz" : compression == Compression.ZSTD ? ".zst" : "";
    return "." + chosen.name().toLowerCase(Locale.ROOT) + packed;
  }

  static IllegalArgumentException refusal(String path, String why) {
    return new IllegalArgumentException(
        "cannot write "
            + path
            + ": "
            + why
            + "; end the name in .parquet, or in .csv, .tsv or .jsonl, which .gz or .zst may follow");
  }
}

package dev.bykey.formats.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.ByKeyException;
import dev.bykey.Pair;
import dev.bykey.formats.TableException;
import dev.bykey.formats.TableOptions;
import dev.bykey.formats.TableOptions.DecimalMark;
import dev.bykey.formats.TableOptions.Format;
import dev.bykey.formats.internal.parquet.ParquetEncoder;
import dev.bykey.formats.internal.records.Field;
import dev.bykey.formats.internal.write.TableEncoder.Chunk;
import dev.bykey.internal.ApiAccess;
import dev.bykey.internal.OrderedChunks;
import dev.bykey.internal.storage.text.OutputDirectory;
import dev.bykey.internal.storage.text.OutputFile;
import dev.bykey.io.Volume;
import dev.bykey.rdd.Rdd;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Writes a dataset of records as one file, or as a directory with a file for each partition. */
public final class TableWriter {
  private static final String JOB = "Table.write";

  /** What numbers, times and the guard of a formula hold besides letters and digits. */
  private static final String UNQUOTED_SIGNS = "+-.:/[]_~'";

  private TableWriter() {}

  public static <T> void write(Rdd<T> rows, Class<T> type, String path, TableOptions options) {
    FileType named = FileType.of(path);
    Format format = options.format() != null ? options.format() : named.format();
    if (format == null) {
      throw FileType.refusal(path, "neither its name nor TableOptions.format gives a format");
    }
    named.requireFits(format, path);
    TableEncoder encoder = encoder(Field.ofRecord(type), format, named.compression(), options);
    Volume volume = ApiAccess.get().volume(rows, path);
    requireFree(volume, path, options);
    boolean indexed =
        path.endsWith("/")
            ? writeParts(
                rows,
                encoder,
                named.extension(format),
                OutputDirectory.create(volume, path, options.overwrites()))
            : writeFile(rows, encoder, OutputFile.create(volume, path, options.overwrites()));
    if (indexed && encoder instanceof TextEncoder) {
      System.getLogger("dev.bykey")
          .log(
              System.Logger.Level.INFO,
              "Text in "
                  + path
                  + " that a spreadsheet would run as a formula has an apostrophe in front, which Table.read takes off; TableOptions.noFormulaGuard() writes it unchanged");
    }
  }

  /** Writes all the rows as Parquet. The row's type is a record or {@code Object[]}. */
  public static void writeParquet(Rdd<?> rows, Field row, OutputStream out) throws IOException {
    writeAll(rows, new ParquetEncoder(row), out);
  }

  private static boolean writeFile(Rdd<?> rows, TableEncoder encoder, OutputFile file) {
    try (file) {
      boolean indexed = writeAll(rows, encoder, file.stream());
      file.commit();
      return indexed;
    } catch (IOException e) {
      throw file.unwritable(e);
    }
  }

  /** Says whether any chunk had an index, as do the two methods around it. */
  private static <T> boolean writeAll(Rdd<T> rows, TableEncoder encoder, OutputStream out)
      throws IOException {
    Assembly file = new Assembly(encoder, out);
    OrderedChunks.forEach(
        rows, JOB, (part, memory) -> asPairs(encoder.encode(part, memory)), file::add);
    return file.finish();
  }

  private static <T> boolean writeParts(
      Rdd<T> rows, TableEncoder encoder, String suffix, OutputDirectory directory) {
    try (directory) {
      List<Pair<String, Boolean>> parts =
          OrderedChunks.writeParts(
              rows,
              JOB,
              (partition, part, memory) -> {
                boolean[] indexed = {false};
                String attempt =
                    directory.writePart(
                        partition,
                        suffix,
                        out -> {
                          Assembly file = new Assembly(encoder, out);
                          for (Iterator<Chunk> chunks = encoder.encode(part, memory);
                              chunks.hasNext(); ) {
                            Chunk chunk = chunks.next();
                            file.add(chunk.bytes(), chunk.index());
                          }
                          indexed[0] = file.finish();
                        });
                return new Pair<>(attempt, indexed[0]);
              });
      directory.commit(parts.stream().map(Pair::first).toList());
      return parts.stream().anyMatch(Pair::second);
    }
  }

  private static Iterator<Pair<byte[], byte[]>> asPairs(Iterator<Chunk> chunks) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return chunks.hasNext();
      }

      @Override
      public Pair<byte[], byte[]> next() {
        Chunk chunk = chunks.next();
        return new Pair<>(chunk.bytes(), chunk.index());
      }
    };
  }

  private static void requireFree(Volume volume, String path, TableOptions options) {
    try {
      if (!options.overwrites() && volume.exists(volume.normalize(path))) {
        throw new TableException(path + " already exists; TableOptions.overwrite() replaces it");
      }
    } catch (IOException e) {
      throw new ByKeyException("Cannot write " + path + ": " + e, e);
    }
  }

  private static TableEncoder encoder(
      Field row, Format format, Compression compression, TableOptions options) {
    if (format == Format.PARQUET) {
      return new ParquetEncoder(row);
    }
    refuseIf(!options.encoding().equals(UTF_8), "an encoding other than UTF-8");
    refuseIf(options.decimalMark() == DecimalMark.COMMA, "decimalMark(COMMA)");
    if (format == Format.JSONL) {
      return new TextEncoder(row, null, false, false, compression);
    }
    refuseIf(!options.hasQuotes(), "noQuotes()");
    refuseIf(!options.nullTexts().isEmpty(), "nullText");
    refuseIf(!options.optionalColumns().isEmpty(), "optionalColumn");
    refuseIf(options.escape() != null, "escape");
    char delimiter =
        options.delimiter() != null ? options.delimiter() : format == Format.TSV ? '\t' : ',';
    refuseIf(
        Character.isLetterOrDigit(delimiter) || UNQUOTED_SIGNS.indexOf(delimiter) >= 0,
        "the delimiter " + delimiter);
    for (int i = 0; i < row.children().size(); i++) {
      if (row.children().get(i).kind().isNested()) {
        throw new IllegalArgumentException(
            row.name()
                + "."
                + row.type().getRecordComponents()[i].getName()
                + " is a "
                + row.children().get(i).type().getSimpleName()
                + ", which "
                + format
                + " cannot hold; write JSON Lines or Parquet");
      }
    }
    return new TextEncoder(
        row, delimiter, options.hasHeader(), options.guardsFormulas(), compression);
  }

  private static void refuseIf(boolean set, String option) {
    if (set) {
      throw new IllegalArgumentException(
          "Table.write cannot write with " + option + ", which is only for reading");
    }
  }

  /** One file: the header, the chunks, and a footer that knows where they lie. */
  private static final class Assembly {
    private final TableEncoder encoder;
    private final OutputStream out;
    private final List<byte[]> indexes = new ArrayList<>();
    private final List<Long> offsets = new ArrayList<>();
    private long size;

    Assembly(TableEncoder encoder, OutputStream out) throws IOException {
      this.encoder = encoder;
      this.out = out;
      add(encoder.header(), new byte[0]);
    }

    void add(byte[] bytes, byte[] index) throws IOException {
      if (index.length > 0) {
        indexes.add(index);
        offsets.add(size);
      }
      out.write(bytes);
      size += bytes.length;
    }

    boolean finish() throws IOException {
      out.write(encoder.footer(indexes, offsets));
      return !indexes.isEmpty();
    }
  }
}

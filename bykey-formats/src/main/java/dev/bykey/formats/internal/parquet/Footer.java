package dev.bykey.formats.internal.parquet;

import static dev.bykey.formats.internal.parquet.DamagedException.check;
import static dev.bykey.formats.internal.parquet.Thrift.STOP;

import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.WantedColumns;
import dev.bykey.formats.internal.parquet.RowGroup.Chunk;
import dev.bykey.io.SeekableInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * What a file's footer says of the wanted columns. The numbers in the switches are those of {@code
 * parquet.thrift}.
 */
final class Footer {
  static final int MAGIC = 0x50415231; // PAR1
  static final int ENCRYPTED_MAGIC = 0x50415245; // PARE
  static final int MAGIC_BYTES = 4;

  /** The footer's length, and the magic number. */
  static final int TAIL_BYTES = 8;

  private static final int CHUNK_BYTES = 48;
  private static final String MISCOUNTED = "its footer's counts disagree";

  /** The wanted columns that the file has. */
  final List<String> columns = new ArrayList<>();

  final List<Field> fields = new ArrayList<>();
  final List<RowGroup> groups = new ArrayList<>();
  final long start;
  long rows;
  int leafCount;

  private final Allowance allowance = new Allowance();
  private final Thrift in;

  /** The leaves of the wanted columns, column by column. */
  private final List<Field> leaves = new ArrayList<>();

  private boolean[] wanted = {};
  private Field root = new Field();

  Footer(SeekableInput file, long size, String name, WantedColumns columns) throws IOException {
    file.seek(0);
    int head = size < MAGIC_BYTES ? 0 : file.readInt();
    if (head != MAGIC && head != ENCRYPTED_MAGIC) {
      throw new IOException("it is not Parquet");
    }
    check(size >= MAGIC_BYTES + TAIL_BYTES, "it is cut short");
    file.seek(size - TAIL_BYTES);
    start = size - TAIL_BYTES - Integer.toUnsignedLong(Integer.reverseBytes(file.readInt()));
    int magic = file.readInt();
    if (magic == ENCRYPTED_MAGIC) {
      throw new IOException("it is encrypted Parquet, which is not supported");
    }
    check(magic == MAGIC, "it has no Parquet footer, so it is cut short or still being written");
    check(start >= MAGIC_BYTES, "its footer claims to be longer than the file");
    in = new Thrift(file, size - TAIL_BYTES, 1 << 14, "its footer");
    in.seek(start);
    Schema schema = null;
    long statedRows = -1;
    for (int id = in.field(0); id != STOP; id = in.field(id)) {
      if (id == 2 && schema == null) {
        schema = new Schema(in, allowance);
        choose(schema, name, columns);
      } else if (id == 3) {
        statedRows = in.integer();
      } else if (id == 4 && schema != null) {
        for (int left = in.structs(); left > 0; left--) {
          readGroup();
        }
      } else {
        in.skip();
      }
    }
    check(schema != null, "its footer has no schema");
    check(statedRows == rows || statedRows == 0, MISCOUNTED); // Some writers leave it at 0.
    if (!groups.isEmpty() && !leaves.isEmpty()) {
      Codecs.preload(groups.get(0).chunks()[0].codec());
    }
  }

  List<String> paths() {
    return Schema.paths(root, "", new ArrayList<>());
  }

  private void choose(Schema schema, String name, WantedColumns columns) throws IOException {
    for (String column : columns.names()) {
      Field field = schema.find(name, column, columns);
      if (field == null) {
        continue;
      }
      this.columns.add(column);
      for (Field part : field.addTo(new ArrayList<>())) {
        part.signedZero = columns.forRecords();
        if (part.kind == Field.Kind.VARIANT || part.leafCount == 0) {
          throw new IOException(
              TableException.quote(part.name)
                  + (part.leafCount == 0 ? " is a struct with no fields" : " is a VARIANT")
                  + ", which is not supported");
        }
      }
      fields.add(field);
      int last = fields.size() - 1;
      if (columns.only(this.columns).firstLike(last, fields) == last) {
        leaves.addAll(field.leaves());
      }
    }
    root = schema.root;
    leafCount = root.leafCount;
    wanted = new boolean[leafCount];
    for (Field leaf : leaves) {
      wanted[leaf.firstLeaf] = true;
    }
  }

  private void readGroup() throws IOException {
    Chunk[] all = {};
    long count = -1;
    for (int id = in.field(0); id != STOP; id = in.field(id)) {
      if (id == 1) {
        check(in.structs() == leafCount, MISCOUNTED);
        all = new Chunk[leafCount];
        for (int leaf = 0; leaf < leafCount; leaf++) {
          all[leaf] = readChunk(wanted[leaf]);
        }
      } else if (id == 3) {
        count = in.integer();
      } else {
        in.skip();
      }
    }
    check(all.length == leafCount && count >= 0 && rows + count >= 0, MISCOUNTED);
    if (count == 0) {
      return;
    }
    for (Chunk chunk : all) {
      check(chunk.entries() >= count, MISCOUNTED); // A job that only counts rows reads no page.
    }
    allowance.take(CHUNK_BYTES * (leaves.size() + 1L));
    Chunk[] chunks = new Chunk[leaves.size()];
    for (int i = 0; i < chunks.length; i++) {
      chunks[i] = all[leaves.get(i).firstLeaf];
      check(chunks[i].entries() == count || !leaves.get(i).isFlat(), MISCOUNTED);
      check(
          chunks[i].start() >= MAGIC_BYTES && chunks[i].start() < start,
          "its footer places a column outside the file");
      Codecs.requireSupported(chunks[i].codec());
    }
    groups.add(new RowGroup(rows, count, chunks));
    rows += count;
  }

  private Chunk readChunk(boolean isWanted) throws IOException {
    Chunk chunk = new Chunk(0, Long.MAX_VALUE, 0); // An encrypted one may say nothing in the open.
    for (int id = in.field(0); id != STOP; id = in.field(id)) {
      if (id == 3) {
        chunk = readChunkMetadata();
      } else if (id == 1 && isWanted) {
        if (in.textLength() > 0) {
          throw new IOException("it only describes other Parquet files; name those");
        }
      } else if (id == 8 && isWanted) {
        throw new IOException("a wanted column is encrypted, which is not supported");
      } else {
        in.skip();
      }
    }
    return chunk;
  }

  private Chunk readChunkMetadata() throws IOException {
    int codec = 0;
    long entries = -1;
    long data = 0;
    long dictionary = 0;
    for (int id = in.struct(); id != STOP; id = in.field(id)) {
      switch (id) {
        case 4 -> codec = in.count();
        case 5 -> entries = in.integer();
        case 9 -> data = in.integer();
        case 11 -> dictionary = in.integer();
        default -> in.skip();
      }
    }
    // Some writers give 0 for no dictionary, or for one that the data's offset points to.
    return new Chunk(dictionary > 0 && dictionary < data ? dictionary : data, entries, codec);
  }
}

package dev.bykey.formats.internal.parquet;

import static dev.bykey.formats.internal.parquet.DamagedException.check;
import static dev.bykey.internal.data.batch.Columns.MOST_ROWS;

import dev.bykey.formats.internal.parquet.RowGroup.Chunk;
import dev.bykey.internal.data.batch.Dictionary;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a leaf's chunks, a batch of entries at a time. A batch lies within one page, so that its
 * values can stay where they are.
 */
final class LeafReader extends Source {
  /** About what the arrays of a batch take. */
  private static final int OWN_BYTES = 24 * MOST_ROWS;

  final Field leaf;

  /** The batch's levels. Valid unless the leaf has none of the kind, or {@link #allDefined}. */
  final int[] definitions = new int[MOST_ROWS];

  final int[] repetitions = new int[MOST_ROWS];
  boolean allDefined;

  private final Pages pages;
  private final Buffer page;
  private final Buffer dictionaryPage;
  private final Encodings encodings;
  private final Values plainValues;
  private final Values dictionaryValues;
  private @Nullable Dictionary chunkDictionary;
  private int codec;
  private long nextPage;
  private long leftInChunk;
  private int leftInPage;
  private @Nullable Runs definitionRuns;
  private @Nullable Runs repetitionRuns;
  private @Nullable Runs idRuns;
  private Cursor plain;

  LeafReader(Field leaf, Pages pages, List<String> nullTexts, Allowance allowance)
      throws IOException {
    super(new Values(leaf, nullTexts, allowance));
    allowance.take(OWN_BYTES);
    this.leaf = leaf;
    this.pages = pages;
    page = new Buffer(allowance);
    dictionaryPage = new Buffer(allowance);
    encodings = new Encodings(allowance);
    plainValues = values;
    dictionaryValues = new Values(leaf, nullTexts, allowance);
    dictionaryValues.parser = plainValues.parser;
    plain = new Cursor(page);
  }

  void start(Chunk chunk) throws IOException {
    codec = chunk.codec();
    nextPage = chunk.start();
    leftInChunk = chunk.entries();
    leftInPage = 0;
    chunkDictionary = null;
    if (leaf.kind == Field.Kind.BOOLEAN) {
      dictionaryValues.reset(page.bytes, 2)[1] = 1;
      chunkDictionary = new Dictionary(3, ids);
    }
  }

  /** How many entries the next batch can have; 0 at the end of the chunk. */
  int available() throws IOException {
    while (leftInPage == 0 && leftInChunk > 0) {
      readPage();
    }
    return leftInPage;
  }

  void read(int count) throws IOException {
    leftInPage -= count;
    if (repetitionRuns != null) {
      repetitionRuns.read(repetitions, count);
    }
    int defined = count;
    allDefined = true;
    if (definitionRuns != null && !definitionRuns.skipIfMax(count)) {
      definitionRuns.read(definitions, count);
      defined = countEqual(definitions, count, leaf.definition);
      allDefined = defined == count;
    }
    if (idRuns != null) {
      idRuns.read(ids, defined);
    } else {
      values.readPlain(plain, defined);
      if (!inOrder) {
        numberInOrder(ids);
      }
    }
    inOrder = idRuns == null && allDefined;
    if (!allDefined) {
      spread(ids, defined, definitions, count, leaf.definition, values.count);
    }
  }

  private static int countEqual(int[] levels, int count, int level) {
    int equal = 0;
    for (int i = 0; i < count; i++) {
      equal += levels[i] == level ? 1 : 0;
    }
    return equal;
  }

  private static void numberInOrder(int[] ids) {
    for (int i = 0; i < ids.length; i++) {
      ids[i] = i;
    }
  }

  /** Moves the ids of the values to their entries, and gives the others that of null. */
  private static void spread(int[] ids, int defined, int[] levels, int count, int max, int nullId) {
    for (int i = count - 1, from = defined; i >= 0; i--) {
      ids[i] = levels[i] == max ? ids[--from] : nullId;
    }
  }

  private void readPage() throws IOException {
    nextPage = pages.readHeader(nextPage);
    if (pages.type == Pages.DICTIONARY) {
      check(chunkDictionary == null, "a column has a dictionary too many");
      if (pages.encoding != Encodings.PLAIN && pages.encoding != Encodings.PLAIN_DICTIONARY) {
        throw Encodings.unsupported(pages.encoding);
      }
      pages.readBody(codec, dictionaryPage);
      dictionaryValues.readPlain(new Cursor(dictionaryPage), pages.entries);
      chunkDictionary = new Dictionary(pages.entries + 1, ids);
    } else if ((pages.type == Pages.DATA || pages.type == Pages.DATA_V2) && pages.entries != 0) {
      check(pages.entries <= leftInChunk, "a page claims more values than its column has");
      pages.readBody(codec, page);
      leftInPage = pages.entries;
      leftInChunk -= leftInPage;
      Cursor in = new Cursor(page);
      repetitionRuns = levels(in, leaf.repetition, pages.repetitionEncoding, pages.repetitionBytes);
      definitionRuns = levels(in, leaf.definition, pages.definitionEncoding, pages.definitionBytes);
      startValues(in, pages.encoding);
    } else {
      check(pages.type <= Pages.DATA_V2, "a page is of no known type");
    }
  }

  private @Nullable Runs levels(Cursor in, int max, int encoding, int length) throws IOException {
    boolean prefixed = pages.type == Pages.DATA && max > 0;
    if (prefixed && encoding != Encodings.RLE) {
      throw Encodings.unsupported(encoding);
    }
    Cursor levels = in.slice(prefixed ? in.unsigned(Integer.BYTES) : length);
    return max == 0 ? null : Runs.ofLevels(levels, max);
  }

  /** A page of nulls may have no bytes for values, not even the header of its encoding. */
  private void startValues(Cursor in, int encoding) throws IOException {
    boolean isBoolean = leaf.kind == Field.Kind.BOOLEAN;
    boolean empty = in.remaining() == 0;
    if (isBoolean && (encoding == Encodings.PLAIN || empty)) {
      idRuns = Runs.ofBits(in);
    } else if (isBoolean && encoding == Encodings.RLE) {
      idRuns = new Runs(in.slice(in.unsigned(Integer.BYTES)), 1, 1);
    } else if (isBoolean) {
      throw Encodings.unsupported(encoding);
    } else if ((encoding == Encodings.RLE_DICTIONARY || encoding == Encodings.PLAIN_DICTIONARY)
        && !empty) {
      check(chunkDictionary != null, "a column lacks its dictionary");
      idRuns = new Runs(in, in.unsigned(1), dictionaryValues.count - 1);
    } else {
      idRuns = null;
      plain = encodings.toPlain(encoding, leaf, in, leftInPage);
    }
    values = idRuns == null ? plainValues : dictionaryValues;
    dictionary = idRuns == null ? null : chunkDictionary;
  }
}

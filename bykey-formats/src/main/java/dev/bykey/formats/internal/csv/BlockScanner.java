package dev.bykey.formats.internal.csv;

import dev.bykey.internal.util.Bytes;

/**
 * Finds the separators in text that keeps to RFC 4180, with hardly a branch that depends on the
 * text. A block of 64 bytes becomes masks with a bit for each byte, as in Langdale and Lemire's
 * simdjson.
 *
 * <p>It stops at a quote that neither starts nor ends a cell. It takes the bytes 12, 14 and 15 for
 * line ends too, which saves a comparison, so the caller must look at each.
 */
final class BlockScanner {
  static final int BLOCK_BYTES = Long.SIZE;

  private static final int MOST_BLOCKS = 16;
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7F * EACH_BYTE;

  /** The last step's line ends, as indexes among the separators. */
  final int[] lineEnds = new int[MOST_BLOCKS * BLOCK_BYTES + 1];

  int lines;

  /** Where the next step starts. */
  int position;

  private final CsvBuffer buffer;
  private final Cells cells;
  private final long delimiters;
  private final long quotes;

  /** For each block, its delimiters and line ends, then its quotes and line ends. */
  private final long[] masks = new long[2 * MOST_BLOCKS];

  private int blocksInStep = 1;
  private boolean stopped;

  // What the last byte was: all ones if inside quotes, and 1 for a separator or a closing quote.
  private long inside;
  private long afterSeparator;
  private long afterClose;

  BlockScanner(CsvBuffer buffer, Cells cells, char delimiter, boolean quotes) {
    this.buffer = buffer;
    this.cells = cells;
    delimiters = delimiter * EACH_BYTE;
    this.quotes = (quotes ? '"' : '\n') * EACH_BYTE;
  }

  /** Starts at the buffer's next row, and returns that row's first cell. */
  int start() {
    position = buffer.position;
    stopped = false;
    inside = 0;
    afterSeparator = 1;
    afterClose = 0;
    cells.add(position - 1);
    return cells.size - 1;
  }

  /** Takes short steps for a while, since all that follows an odd row is scanned again. */
  void slowDown() {
    blocksInStep = 1;
  }

  /** Adds the separators of some more blocks, or returns false. */
  boolean step() {
    int blocks = Math.min(blocksInStep, (buffer.limit - position + BLOCK_BYTES - 1) / BLOCK_BYTES);
    if (stopped || blocks <= 0) {
      return false;
    }
    blocksInStep = Math.min(MOST_BLOCKS, 2 * blocksInStep);
    long anyQuotes = inside | afterClose;
    for (int block = 0; block < blocks; block++) {
      anyQuotes |=
          classify(
              buffer.bytes, position + block * BLOCK_BYTES, delimiters, quotes, masks, 2 * block);
    }
    if (anyQuotes != 0) {
      blocks = hideQuoted(blocks);
    }
    afterSeparator = masks[2 * blocks - 2] >>> 63;
    cells.reserve((MOST_BLOCKS + 1) * BLOCK_BYTES);
    listSeparators(blocks);
    position += blocks * BLOCK_BYTES;
    return true;
  }

  /** Sets a block's two masks, and returns that of its quotes. */
  private static long classify(
      byte[] bytes, int at, long delimiters, long quotes, long[] masks, int index) {
    long separators = 0;
    long others = 0;
    for (int i = 0; i < Long.BYTES; i++) {
      long word = Bytes.getLong(bytes, at + i * Long.BYTES);
      // Each sum carries into a byte's high bit unless the byte is the one that is sought.
      long low = word & LOW_BITS;
      long noLineEnd = (low ^ (0x0E * EACH_BYTE)) + (0x80 - 5) * EACH_BYTE;
      long noDelimiter = (low ^ delimiters) + LOW_BITS;
      long noQuote = (low ^ quotes) + LOW_BITS;
      long ascii = ~(word | LOW_BITS);
      separators = separators >>> 1 | (ascii & ~(noLineEnd & noDelimiter));
      others = others >>> 1 | (ascii & ~(noLineEnd & noQuote));
    }
    separators = transpose(separators);
    others = transpose(others);
    masks[index] = separators;
    masks[index + 1] = others;
    return others & ~separators;
  }

  /** Moves bit i of byte j to bit j of byte i. */
  private static long transpose(long bits) {
    long swap = (bits ^ bits >>> 7) & 0x00AA00AA00AA00AAL;
    long twos = bits ^ swap ^ swap << 7;
    swap = (twos ^ twos >>> 14) & 0x0000CCCC0000CCCCL;
    long fours = twos ^ swap ^ swap << 14;
    swap = (fours ^ fours >>> 28) & 0x00000000F0F0F0F0L;
    return fours ^ swap ^ swap << 28;
  }

  /**
   * Drops the separators inside quotes and after a misplaced one. Returns the blocks that are left.
   */
  private int hideQuoted(int blocks) {
    long[] masks = this.masks;
    long escapes = 0;
    long misplaced = 0;
    int block = 0;
    for (; block < blocks && misplaced == 0; block++) {
      long quotes = masks[2 * block + 1] & ~masks[2 * block];
      long quoted = runningParity(quotes) ^ inside;
      long separators = masks[2 * block] & ~quoted;
      long opening = quotes & quoted;
      long closing = quotes & ~quoted;
      long followsClosing = closing << 1 | afterClose;
      long followsSeparator = separators << 1 | afterSeparator;
      misplaced =
          (opening & ~(followsSeparator | followsClosing))
              | (followsClosing & ~(separators | opening));
      escapes |= opening & followsClosing;
      masks[2 * block] = separators & (misplaced - 1) & ~misplaced;
      inside = quoted >> 63;
      afterSeparator = separators >>> 63;
      afterClose = closing >>> 63;
    }
    stopped = misplaced != 0;
    cells.hasEscapes |= escapes != 0;
    return block;
  }

  /** Each bit becomes the parity of those up to it. */
  private static long runningParity(long bits) {
    long parity = bits ^ bits << 1;
    parity ^= parity << 2;
    parity ^= parity << 4;
    parity ^= parity << 8;
    parity ^= parity << 16;
    return parity ^ parity << 32;
  }

  private void listSeparators(int blocks) {
    int size = cells.size;
    int lines = 0;
    for (int block = 0; block < blocks; block++) {
      long separators = masks[2 * block];
      long ends = separators & masks[2 * block + 1];
      listPlaces(separators, position + block * BLOCK_BYTES, cells.separators, size);
      listRanks(ends, separators, size, lineEnds, lines);
      size += Long.bitCount(separators);
      lines += Long.bitCount(ends);
    }
    cells.size = size;
    this.lines = lines;
  }

  /** Writes several at a time, and so some past the last, for the loop's end to be predictable. */
  private static void listPlaces(long mask, int base, int[] into, int from) {
    long bits = mask;
    int at = from;
    do {
      bits = listFour(bits, base, into, at);
      at += 4;
    } while (bits != 0);
  }

  private static long listFour(long first, int base, int[] into, int at) {
    long second = first & (first - 1);
    long third = second & (second - 1);
    long fourth = third & (third - 1);
    into[at + 3] = base + Long.numberOfTrailingZeros(fourth);
    into[at] = base + Long.numberOfTrailingZeros(first);
    into[at + 1] = base + Long.numberOfTrailingZeros(second);
    into[at + 2] = base + Long.numberOfTrailingZeros(third);
    return fourth & (fourth - 1);
  }

  /** As {@link #listPlaces}, but counts only the bits of a wider mask. */
  private static void listRanks(long mask, long among, int base, int[] into, int from) {
    long bits = mask;
    int at = from;
    do {
      into[at] = base + Long.bitCount(among & (bits - 1) & ~bits);
      bits &= bits - 1;
      into[at + 1] = base + Long.bitCount(among & (bits - 1) & ~bits);
      bits &= bits - 1;
      at += 2;
    } while (bits != 0);
  }
}

package dev.skep.shuffle;

import dev.skep.spark.LittleEndian;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;

/**
 * A short form of Spark's rows, most of whose words are small numbers. A pair of words becomes a
 * byte that holds their two lengths, then their bytes without the leading zeros. The first word is
 * the length of the row's strings and nested values, which follow the last word unchanged.
 */
final class CompactRows {
  private final int words;
  private final int fixedBytes;
  private final UnsafeRow row;
  private byte[] expanded = new byte[0];

  CompactRows(int columns) {
    this.fixedBytes = UnsafeRow.calculateBitSetWidthInBytes(columns) + columns * Long.BYTES;
    this.words = fixedBytes / Long.BYTES;
    this.row = new UnsafeRow(columns);
  }

  /**
   * The room that {@link #write} needs. It leaves two words to spare, and {@link #read} needs one.
   */
  int mostBytes(UnsafeRow source) {
    return source.getSizeInBytes() + words + 4 * Long.BYTES;
  }

  /** Returns the position after the row. */
  int write(UnsafeRow source, byte[] block, int start) {
    Object base = source.getBaseObject();
    long from = source.getBaseOffset();
    int rest = source.getSizeInBytes() - fixedBytes;
    int at = writePair(rest, words == 0 ? 0 : Platform.getLong(base, from), block, start);
    for (int word = 1; word < words; word += 2) {
      long offset = from + (long) word * Long.BYTES;
      at =
          writePair(
              Platform.getLong(base, offset),
              word + 1 < words ? Platform.getLong(base, offset + Long.BYTES) : 0,
              block,
              at);
    }
    copy(base, from + fixedBytes, block, address(at), rest);
    return at + rest;
  }

  private static int writePair(long first, long second, byte[] block, int at) {
    int firstBytes = bytesIn(first);
    int secondBytes = bytesIn(second);
    block[at] = (byte) (firstBytes | secondBytes << 4);
    LittleEndian.put(block, address(at + 1), first);
    LittleEndian.put(block, address(at + 1 + firstBytes), second);
    return at + 1 + firstBytes + secondBytes;
  }

  private static int bytesIn(long word) {
    return (Long.SIZE + 7 - Long.numberOfLeadingZeros(word)) >>> 3;
  }

  /** Points {@link #row} at the row that starts here, and returns the position after it. */
  int read(byte[] block, int start) {
    int rest = (int) word(block, start + 1, block[start] & 0xf);
    if (expanded.length < fixedBytes + rest + 2 * Long.BYTES) {
      expanded = new byte[Math.max(2 * expanded.length, fixedBytes + rest + 2 * Long.BYTES)];
    }
    // The length lands in a word of its own, ahead of the row.
    int at = start;
    for (int word = 0; word <= words; word += 2) {
      int firstBytes = block[at] & 0xf;
      int secondBytes = block[at] >>> 4 & 0xf;
      Platform.putLong(expanded, address(word * Long.BYTES), word(block, at + 1, firstBytes));
      Platform.putLong(
          expanded,
          address((word + 1) * Long.BYTES),
          word(block, at + 1 + firstBytes, secondBytes));
      at += 1 + firstBytes + secondBytes;
    }
    copy(block, address(at), expanded, address(Long.BYTES + fixedBytes), rest);
    row.pointTo(expanded, address(Long.BYTES), fixedBytes + rest);
    return at + rest;
  }

  /** Valid until the next {@link #read}. */
  UnsafeRow row() {
    return row;
  }

  private static long word(byte[] block, int at, int bytes) {
    return LittleEndian.get(block, address(at)) & ~(-1L << (4 * bytes) << (4 * bytes));
  }

  /** One short string is the usual case, and too little to pay for a call. */
  private static void copy(Object from, long fromOffset, byte[] to, long toOffset, int bytes) {
    if (bytes == Long.BYTES) {
      Platform.putLong(to, toOffset, Platform.getLong(from, fromOffset));
    } else if (bytes > 0) {
      Platform.copyMemory(from, fromOffset, to, toOffset, bytes);
    }
  }

  private static long address(int position) {
    return (long) Platform.BYTE_ARRAY_OFFSET + position;
  }
}

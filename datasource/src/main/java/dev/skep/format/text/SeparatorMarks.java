package dev.skep.format.text;

/**
 * One bit for each byte of a buffer that ends a line, and one for each that is the delimiter.
 * Finding them all first leaves the search for fields with few branches that a processor cannot
 * predict.
 */
final class SeparatorMarks {
  /** The number of bytes that one question answers for. */
  static final int WINDOW = 56;

  private static final long WINDOW_BITS = (1L << WINDOW) - 1;

  private final long delimiter;
  private byte[] lineEnds = new byte[0];
  private byte[] delimiters = new byte[0];

  SeparatorMarks(byte delimiter) {
    this.delimiter = ByteWords.repeat(delimiter);
  }

  /**
   * Marks the bytes up to and with the last. The buffer must reach to the end of that one's word.
   */
  void mark(byte[] buffer, int last) {
    int words = last / Long.BYTES + 1;
    if (lineEnds.length < words + Long.BYTES) {
      lineEnds = new byte[words + Long.BYTES];
      delimiters = new byte[words + Long.BYTES];
    }
    for (int i = 0; i < words; i++) {
      long word = ByteWords.read(buffer, i * Long.BYTES);
      lineEnds[i] = ByteWords.pack(ByteWords.lineEnds(word));
      delimiters[i] = ByteWords.pack(ByteWords.matches(word, delimiter));
    }
  }

  /** The lowest bit stands for the byte at the position. */
  long lineEndsFrom(int position) {
    return window(lineEnds, position);
  }

  long delimitersFrom(int position) {
    return window(delimiters, position);
  }

  private static long window(byte[] marks, int position) {
    return (ByteWords.read(marks, position >>> 3) >>> (position & 7)) & WINDOW_BITS;
  }
}

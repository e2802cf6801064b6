package dev.skep.format.text;

import dev.skep.spark.LittleEndian;
import org.apache.spark.unsafe.Platform;

/** Searches eight bytes at a time. */
final class ByteWords {
  private static final long LINE_FEEDS = repeat((byte) '\n');
  private static final long CARRIAGE_RETURNS = repeat((byte) '\r');

  private static final long LOW_BITS = 0x7f7f7f7f7f7f7f7fL;

  private ByteWords() {}

  static long repeat(byte value) {
    return (value & 0xffL) * 0x0101010101010101L;
  }

  /**
   * Eight bytes, the first in the lowest bits. The caller makes sure that they are in the array.
   */
  static long read(byte[] bytes, int at) {
    return LittleEndian.get(bytes, (long) Platform.BYTE_ARRAY_OFFSET + at);
  }

  /** Sets the top bit of each byte that is the repeated one, and no other bit. */
  static long matches(long word, long repeated) {
    return ~nonZero(word ^ repeated);
  }

  static long lineEnds(long word) {
    return ~(nonZero(word ^ LINE_FEEDS) & nonZero(word ^ CARRIAGE_RETURNS));
  }

  /** The top bits of the eight bytes, side by side. */
  static byte pack(long topBits) {
    return (byte) ((topBits * 0x0002040810204081L) >>> 56);
  }

  private static long nonZero(long word) {
    return ((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS;
  }
}

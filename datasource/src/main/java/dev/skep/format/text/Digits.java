package dev.skep.format.text;

import java.util.stream.LongStream;

/** Decimal digits. */
final class Digits {
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(19).toArray();

  private Digits() {}

  /** The value of up to 18 digits, or a negative number if one is not a digit. */
  static long parse(byte[] bytes, int start, int count) {
    if (count <= Long.BYTES) {
      return parseWord(bytes, start, count);
    }
    long high = parse(bytes, start, count - Long.BYTES);
    long low = parseWord(bytes, start + count - Long.BYTES, Long.BYTES);
    return (high | low) < 0 ? -1 : high * POWERS_OF_TEN[Long.BYTES] + low;
  }

  /** The same for up to eight, all at once. The array must have a whole word from the start. */
  static int parseWord(byte[] bytes, int start, int count) {
    if (count == 0) {
      return 0;
    }
    long digits =
        (ByteWords.read(bytes, start) ^ 0x3030303030303030L) << (Long.SIZE - Byte.SIZE * count);
    // Adding 0x76 sets the top bit of a byte that is above 9.
    if ((((digits + 0x7676767676767676L) | digits) & 0x8080808080808080L) != 0) {
      return -1;
    }
    long pairs = (digits * 10 + (digits >>> 8)) & 0x00ff00ff00ff00ffL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000ffff0000ffffL;
    return (int) (fours * 10_000 + (fours >>> 32));
  }

  /** The eight digits of a number below 100,000,000, the first in the lowest bits. */
  static long spell(int value) {
    // Each step halves the digits in a lane, dividing by a multiplication and a shift.
    long fours = (value / 10_000) | ((long) (value % 10_000) << 32);
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007f0000007fL;
    long pairs = hundreds | ((fours - 100 * hundreds) << 16);
    long tens = ((pairs * 103) >>> 10) & 0x000f000f000f000fL;
    return (tens | ((pairs - 10 * tens) << 8)) + 0x3030303030303030L;
  }

  static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  /** How many digits a number that is not negative has. */
  static int count(long value) {
    // 1233 / 4096 is just above the logarithm of 2.
    int estimate = (Long.SIZE - Long.numberOfLeadingZeros(value | 1)) * 1233 / 4096;
    return (value | 1) >= POWERS_OF_TEN[estimate] ? estimate + 1 : estimate;
  }
}

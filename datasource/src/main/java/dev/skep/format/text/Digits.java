package dev.skep.format.text;

import java.util.stream.LongStream;

/** Decimal digits. */
final class Digits {
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(19).toArray();

  private Digits() {}

  static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  /** How many digits a number that is not negative has. */
  static int count(long value) {
    // 1233 / 4096 is just above the logarithm of 2.
    int estimate = (Long.SIZE - Long.numberOfLeadingZeros(value | 1)) * 1233 / 4096;
    return (value | 1) >= POWERS_OF_TEN[estimate] ? estimate + 1 : estimate;
  }

  /** The value of up to nine digits, or -1 if one is not a digit. */
  static int parse(byte[] bytes, int start, int count) {
    int value = 0;
    for (int at = start; at < start + count; at++) {
      int digit = bytes[at] - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }
}

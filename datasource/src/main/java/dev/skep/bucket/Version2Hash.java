package dev.skep.bucket;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinaryUtils;

/** The hash that Hive 3 introduced: Murmur3 over each value's bytes. */
final class Version2Hash extends HashFunction {
  static final Version2Hash INSTANCE = new Version2Hash();

  private static final int MAX_TIMESTAMP_BYTES = 4 + 5 + 9;

  private Version2Hash() {}

  @Override
  public int ofSmallint(short value) {
    return HiveMurmur3.ofBigEndian(value, Short.BYTES);
  }

  @Override
  public int ofInt(int value) {
    return HiveMurmur3.ofBigEndian(value, Integer.BYTES);
  }

  @Override
  public int ofBigint(long value) {
    return HiveMurmur3.ofBigEndian(value, Long.BYTES);
  }

  /** Hive hands the bits to {@code putFloat}, which converts them as if they were a number. */
  @Override
  public int ofFloat(float value) {
    return ofInt(Float.floatToIntBits((float) Float.floatToIntBits(value)));
  }

  @Override
  public int ofDouble(double value) {
    return ofBigint(Double.doubleToLongBits((double) Double.doubleToLongBits(value)));
  }

  @Override
  public <T> int ofString(T value, int length, ByteReader<T> bytes) {
    return HiveMurmur3.ofBytes(value, length, bytes);
  }

  @Override
  public <T> int ofVarchar(T value, int length, ByteReader<T> bytes) {
    return HiveMurmur3.ofBytes(value, length, bytes);
  }

  /** The hash of the bytes that Hive's TimestampWritableV2 would hold. */
  @Override
  public int ofTimestamp(long seconds, int nanos, ZoneId jvmZone) {
    boolean wide = seconds < 0 || seconds > Integer.MAX_VALUE;
    if (!wide && nanos == 0) {
      return ofInt((int) seconds);
    }
    byte[] bytes = new byte[MAX_TIMESTAMP_BYTES];
    ByteBuffer.wrap(bytes).putInt((int) seconds | Integer.MIN_VALUE);
    int length = Integer.BYTES;
    int fraction = reverseDigits(nanos);
    length += LazyBinaryUtils.writeVLongToByteArray(bytes, length, wide ? ~fraction : fraction);
    if (wide) {
      length += LazyBinaryUtils.writeVLongToByteArray(bytes, length, seconds >> 31);
    }
    return HiveMurmur3.ofBytes(bytes, length, ByteReader.ARRAY);
  }

  /** The scale plays no part: 1.5 and 15 have the same hash. */
  @Override
  int ofTrimmedDecimal(long unscaled, int scale) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(unscaled < 0 ? ~unscaled : unscaled);
    return HiveMurmur3.ofBigEndian(unscaled, bits / 8 + 1);
  }

  @Override
  int ofTrimmedDecimal(BigDecimal value) {
    byte[] unscaled = value.unscaledValue().toByteArray();
    return HiveMurmur3.ofBytes(unscaled, unscaled.length, ByteReader.ARRAY);
  }

  private static int reverseDigits(int nanos) {
    int reversed = 0;
    for (int digit = 0; digit < 9; digit++, nanos /= 10) {
      reversed = reversed * 10 + nanos % 10;
    }
    return reversed;
  }
}

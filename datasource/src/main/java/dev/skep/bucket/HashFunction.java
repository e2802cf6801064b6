package dev.skep.bucket;

import java.math.BigDecimal;
import java.time.ZoneId;

/**
 * One version of Hive's hash, for each kind of value. {@link BucketingVersion#hash} gives an
 * instance. NULL hashes to 0, a boolean to 1 or 0 and a tinyint to itself in every version.
 *
 * @see <a
 *     href="https://github.com/apache/hive/blob/rel/release-3.1.3/serde/src/java/org/apache/hadoop/hive/serde2/objectinspector/ObjectInspectorUtils.java">Hive's
 *     ObjectInspectorUtils</a>
 */
public abstract class HashFunction {
  HashFunction() {}

  /** Adds the next column, array element or struct field to a hash that started from 0. */
  public static int combine(int soFar, int next) {
    return 31 * soFar + next;
  }

  /** The bucket or reducer, from 0 to {@code count - 1}, that a hash selects. */
  public static int bucket(int hash, int count) {
    return (hash & Integer.MAX_VALUE) % count;
  }

  public abstract int ofSmallint(short value);

  /** Also a date's days since 1970, and an interval's months. */
  public abstract int ofInt(int value);

  public abstract int ofBigint(long value);

  public abstract int ofFloat(float value);

  public abstract int ofDouble(double value);

  public abstract <T> int ofString(T value, int length, ByteReader<T> bytes);

  /** Also a binary value, and a char without its trailing spaces. */
  public abstract <T> int ofVarchar(T value, int length, ByteReader<T> bytes);

  /**
   * A timestamp, which for Hive is a wall clock without a zone.
   *
   * @param seconds the wall clock, counted from 1970 as if it were in UTC
   * @param jvmZone the default time zone of the JVM that Hive would run in
   */
  public abstract int ofTimestamp(long seconds, int nanos, ZoneId jvmZone);

  /** The seconds and the nanoseconds have the same sign. */
  public final int ofInterval(long seconds, int nanos) {
    return ofInt((17 * 37 + Long.hashCode(seconds)) * 37 + nanos);
  }

  /** The scale must not be negative. */
  public final int ofDecimal(long unscaled, int scale) {
    while (scale > 0 && unscaled % 10 == 0) {
      unscaled /= 10;
      scale--;
    }
    return ofTrimmedDecimal(unscaled, scale);
  }

  public final int ofDecimal(BigDecimal value) {
    BigDecimal trimmed = value.stripTrailingZeros();
    return ofTrimmedDecimal(trimmed.scale() < 0 ? trimmed.setScale(0) : trimmed);
  }

  /** Hive keeps a decimal without zeros at the end of its fraction. */
  abstract int ofTrimmedDecimal(long unscaled, int scale);

  abstract int ofTrimmedDecimal(BigDecimal value);

  static int foldTime(long seconds, int nanos) {
    return Long.hashCode(seconds << 30 | nanos);
  }
}

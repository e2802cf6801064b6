package dev.skep.bucket;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.GregorianCalendar;
import java.util.TimeZone;

/** Hive's first hash: for most types, what Java's own {@code hashCode} gives. */
final class Version1Hash extends HashFunction {
  static final Version1Hash INSTANCE = new Version1Hash();

  private static final long GREGORIAN_START = LocalDate.of(1582, 10, 15).toEpochDay() * 86_400;

  private Version1Hash() {}

  @Override
  public int ofSmallint(short value) {
    return value;
  }

  @Override
  public int ofInt(int value) {
    return value;
  }

  @Override
  public int ofBigint(long value) {
    return Long.hashCode(value);
  }

  @Override
  public int ofFloat(float value) {
    return Float.hashCode(value);
  }

  @Override
  public int ofDouble(double value) {
    return Double.hashCode(value);
  }

  @Override
  public <T> int ofString(T value, int length, ByteReader<T> bytes) {
    return polynomial(0, value, length, bytes);
  }

  @Override
  public <T> int ofVarchar(T value, int length, ByteReader<T> bytes) {
    return polynomial(1, value, length, bytes);
  }

  @Override
  public int ofTimestamp(long seconds, int nanos, ZoneId jvmZone) {
    return foldTime(legacyEpochSecond(seconds, jvmZone), nanos);
  }

  /** {@link BigDecimal#hashCode}, without the object. */
  @Override
  int ofTrimmedDecimal(long unscaled, int scale) {
    long magnitude = Math.abs(unscaled);
    int words = combine((int) (magnitude >>> 32), (int) magnitude);
    return combine(Long.signum(unscaled) * words, scale);
  }

  @Override
  int ofTrimmedDecimal(BigDecimal value) {
    return value.hashCode();
  }

  private static <T> int polynomial(int start, T value, int length, ByteReader<T> bytes) {
    int hash = start;
    for (int index = 0; index < length; index++) {
      hash = combine(hash, bytes.byteAt(value, index));
    }
    return hash;
  }

  /** Hive goes through java.sql.Timestamp: the JVM's zone, and the Julian calendar before 1582. */
  private static long legacyEpochSecond(long wallClock, ZoneId jvmZone) {
    if (jvmZone instanceof ZoneOffset && wallClock >= GREGORIAN_START) {
      return wallClock - ((ZoneOffset) jvmZone).getTotalSeconds();
    }
    LocalDateTime time = LocalDateTime.ofEpochSecond(wallClock, 0, ZoneOffset.UTC);
    GregorianCalendar calendar = new GregorianCalendar(TimeZone.getTimeZone(jvmZone));
    calendar.clear();
    calendar.set(
        time.getYear(),
        time.getMonthValue() - 1,
        time.getDayOfMonth(),
        time.getHour(),
        time.getMinute(),
        time.getSecond());
    return Math.floorDiv(calendar.getTimeInMillis(), 1000L);
  }
}

package dev.skep.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.format.value.ColumnTypes;
import dev.skep.format.value.NumberVector;
import dev.skep.format.value.StoredTime;
import java.time.ZoneId;
import java.util.function.Consumer;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.lazy.LazyLong;
import org.apache.hadoop.hive.serde2.lazy.LazyUtils;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.TimestampType;

/**
 * Parses a field as LazySimpleSerDe does. Each type has a quick path for its usual spelling, and
 * leaves every other spelling to Hive's rules.
 */
final class FieldParsers {
  private static final long NOT_PLAIN = Long.MIN_VALUE;
  private static final int MOST_DIGITS = 18;
  // Such a number and a power of ten are exact doubles, so their quotient is rounded correctly.
  private static final int EXACT_DOUBLE_DIGITS = 15;

  private FieldParsers() {}

  static boolean covers(DataType type) {
    return ColumnTypes.isText(type) || NumberVector.holds(type);
  }

  static FieldParser of(DataType type, ZoneId sessionZone) {
    if (type instanceof DecimalType) {
      return decimal((DecimalType) type);
    } else if (type instanceof DoubleType) {
      return FieldParsers::parseDouble;
    } else if (type instanceof FloatType) {
      return (bytes, start, length, values, row) ->
          byJava(
              bytes,
              start,
              length,
              text -> values[row] = Float.floatToRawIntBits(Float.parseFloat(text)));
    } else if (type instanceof BooleanType) {
      return FieldParsers::parseBoolean;
    } else if (type instanceof DateType) {
      return TimeFields::parseDate;
    } else if (type instanceof TimestampType) {
      return TimeFields.timestamps(StoredTime.wallClocks(sessionZone));
    }
    return whole(Long.SIZE - type.defaultSize() * Byte.SIZE);
  }

  private static FieldParser whole(int unusedBits) {
    return (bytes, start, length, values, row) -> {
      int small = length <= Long.BYTES ? Digits.parseWord(bytes, start, length) : -1;
      long value = small >= 0 ? small : plainNumber(bytes, start, length, 0);
      values[row] = value;
      if (value == NOT_PLAIN
          && !byJava(
              bytes,
              start,
              length,
              text -> values[row] = LazyLong.parseLong(bytes, start, length))) {
        return false;
      }
      return values[row] << unusedBits >> unusedBits == values[row];
    };
  }

  private static FieldParser decimal(DecimalType type) {
    int scale = type.scale();
    long limit = Digits.powerOfTen(type.precision());
    HiveDecimalWritable general = new HiveDecimalWritable();
    return (bytes, start, length, values, row) -> {
      long unscaled = plainNumber(bytes, start, length, scale);
      if (unscaled != NOT_PLAIN) {
        values[row] = unscaled;
        return Math.abs(unscaled) < limit;
      }
      general.setFromBytes(bytes, start, length);
      if (!general.isSet() || !general.mutateEnforcePrecisionScale(type.precision(), scale)) {
        return false;
      }
      values[row] = general.serialize64(scale);
      return true;
    };
  }

  private static boolean parseDouble(byte[] bytes, int start, int length, long[] values, int row) {
    if (length <= EXACT_DOUBLE_DIGITS) {
      int point = start + length - 1;
      while (point >= start && bytes[point] != '.') {
        point--;
      }
      int scale = point < start ? 0 : start + length - 1 - point;
      long unscaled = plainNumber(bytes, start, length, scale);
      if (unscaled != NOT_PLAIN && unscaled != 0) {
        values[row] = Double.doubleToRawLongBits(unscaled / (double) Digits.powerOfTen(scale));
        return true;
      }
    }
    return byJava(
        bytes,
        start,
        length,
        text -> values[row] = Double.doubleToRawLongBits(Double.parseDouble(text)));
  }

  private static boolean parseBoolean(byte[] bytes, int start, int length, long[] values, int row) {
    String word = length == "true".length() ? "true" : "false";
    values[row] = length == "true".length() ? 1 : 0;
    boolean same = length == word.length();
    for (int i = 0; same && i < length; i++) {
      same = (bytes[start + i] | ' ') == word.charAt(i);
    }
    return same;
  }

  /** The value of {@code -12.5} times ten to the scale, if that needs no rounding and fits. */
  private static long plainNumber(byte[] bytes, int start, int length, int scale) {
    boolean negative = bytes[start] == '-';
    int first = negative ? start + 1 : start;
    int end = start + length;
    int point = Math.max(first, end - 1 - scale);
    while (point < end - 1 && bytes[point] != '.') {
      point++;
    }
    int fractionDigits = Math.max(0, end - 1 - point);
    int wholeDigits = (fractionDigits == 0 ? end : point) - first;
    if (wholeDigits == 0 || wholeDigits + scale > MOST_DIGITS) {
      return NOT_PLAIN;
    }
    long whole = Digits.parse(bytes, first, wholeDigits);
    long fraction = Digits.parse(bytes, point + 1, fractionDigits);
    long value =
        whole * Digits.powerOfTen(scale) + fraction * Digits.powerOfTen(scale - fractionDigits);
    return (whole | fraction) < 0 ? NOT_PLAIN : negative ? -value : value;
  }

  private static boolean byJava(byte[] bytes, int start, int length, Consumer<String> parser) {
    try {
      if (!LazyUtils.isNumberMaybe(bytes, start, length)) {
        return false;
      }
      parser.accept(new String(bytes, start, length, UTF_8));
      return true;
    } catch (NumberFormatException notANumber) {
      return false;
    }
  }
}

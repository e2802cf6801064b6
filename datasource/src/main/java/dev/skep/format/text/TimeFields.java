package dev.skep.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.format.value.StoredTime;
import dev.skep.format.value.TimeText;
import java.time.LocalDate;
import java.util.stream.IntStream;

/**
 * Parses dates and timestamps: their usual spelling from bytes, any other through {@link TimeText}.
 */
final class TimeFields {
  private static final int DATE_LENGTH = "2024-03-01".length();
  private static final int SECONDS_LENGTH = "2024-03-01 10:20:30".length();
  private static final int MICRO_DIGITS = 6;
  private static final long NOT_PLAIN = Long.MIN_VALUE;

  private static final int[] MONTH_STARTS =
      IntStream.range(0, 10_000 * 12)
          .map(month -> (int) LocalDate.of(month / 12, month % 12 + 1, 1).toEpochDay())
          .toArray();

  private TimeFields() {}

  static boolean parseDate(byte[] bytes, int start, int length, long[] values, int row) {
    values[row] = length == DATE_LENGTH ? plainDate(bytes, start) : NOT_PLAIN;
    if (values[row] != NOT_PLAIN) {
      return true;
    }
    Integer days = TimeText.parseDate(new String(bytes, start, length, UTF_8));
    values[row] = days == null ? 0 : days;
    return days != null;
  }

  static FieldParser timestamps(StoredTime wallClocks) {
    return (bytes, start, length, values, row) -> {
      long micros = plainTimestamp(bytes, start, length);
      if (micros == NOT_PLAIN) {
        Long parsed = TimeText.parseTimestamp(new String(bytes, start, length, UTF_8));
        if (parsed == null) {
          return false;
        }
        micros = parsed;
      }
      values[row] = wallClocks.convert(micros);
      return true;
    };
  }

  private static long plainDate(byte[] bytes, int start) {
    int year = Digits.parseWord(bytes, start, 4);
    int month = Digits.parseWord(bytes, start + 5, 2);
    int day = Digits.parseWord(bytes, start + 8, 2);
    if (bytes[start + 4] != '-'
        || bytes[start + 7] != '-'
        || year < 0
        || month < 1
        || month > 12
        || day < 1) {
      return NOT_PLAIN;
    }
    // Hive lets a day past the month's end run into the next month.
    return MONTH_STARTS[year * 12 + month - 1] + (day - 1L);
  }

  private static long plainTimestamp(byte[] bytes, int start, int length) {
    int fractionDigits = Math.max(0, length - SECONDS_LENGTH - 1);
    boolean shaped =
        (length == SECONDS_LENGTH
                || (fractionDigits > 0
                    && fractionDigits <= MICRO_DIGITS
                    && bytes[start + SECONDS_LENGTH] == '.'))
            && bytes[start + 10] == ' '
            && bytes[start + 13] == ':'
            && bytes[start + 16] == ':';
    if (!shaped) {
      return NOT_PLAIN;
    }
    long days = plainDate(bytes, start);
    int hour = Digits.parseWord(bytes, start + 11, 2);
    int minute = Digits.parseWord(bytes, start + 14, 2);
    int second = Digits.parseWord(bytes, start + 17, 2);
    int fraction = Digits.parseWord(bytes, start + SECONDS_LENGTH + 1, fractionDigits);
    if (days == NOT_PLAIN || (hour | minute | second | fraction) < 0) {
      return NOT_PLAIN;
    }
    long seconds = ((days * 24 + hour) * 60 + minute) * 60 + second;
    return seconds * Digits.powerOfTen(MICRO_DIGITS)
        + fraction * Digits.powerOfTen(MICRO_DIGITS - fractionDigits);
  }
}

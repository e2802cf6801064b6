package dev.skep.format.value;

import static java.time.temporal.ChronoField.*;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.jspecify.annotations.Nullable;

/** Dates and wall clocks as Hive 3.1 spells and parses them. Spark's own Hive 2.3 differs. */
public final class TimeText {
  // Lenient, so that February 30 is a day in March.
  private static final DateTimeFormatter DATE =
      date().toFormatter(Locale.ROOT).withResolverStyle(ResolverStyle.LENIENT);
  private static final DateTimeFormatter TIMESTAMP =
      date()
          .optionalStart()
          .appendLiteral(' ')
          .appendValue(HOUR_OF_DAY, 1, 2, SignStyle.NORMAL)
          .appendLiteral(':')
          .appendValue(MINUTE_OF_HOUR, 1, 2, SignStyle.NORMAL)
          .appendLiteral(':')
          .appendValue(SECOND_OF_MINUTE, 1, 2, SignStyle.NORMAL)
          .optionalStart()
          .appendFraction(NANO_OF_SECOND, 1, 9, true)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.LENIENT);
  private static final DateTimeFormatter PRINTED =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendPattern(" HH:mm:ss")
          .appendFraction(NANO_OF_SECOND, 0, 9, true)
          .toFormatter(Locale.ROOT);
  private static final int SHORTEST = "1970-1-1".length();

  private TimeText() {}

  /** Days since 1970, or null for text that is no date. */
  public static @Nullable Integer parseDate(String text) {
    if (text.length() < SHORTEST) {
      return null;
    }
    try {
      String day = StringUtils.substringBefore(text.trim(), ' ');
      return Math.toIntExact(LocalDate.parse(day, DATE).toEpochDay());
    } catch (DateTimeException | ArithmeticException notADate) {
      return null;
    }
  }

  /** Microseconds since 1970 on the wall clock, or null for text that is no timestamp. */
  public static @Nullable Long parseTimestamp(String text) {
    if (text.length() < SHORTEST) {
      return null;
    }
    try {
      String trimmed = text.trim();
      boolean iso = StringUtils.containsAny(trimmed, 'T', 't');
      return DateTimeUtils.localDateTimeToMicros(
          LocalDateTime.parse(trimmed, iso ? DateTimeFormatter.ISO_LOCAL_DATE_TIME : TIMESTAMP));
    } catch (DateTimeException | ArithmeticException notATimestamp) {
      return null;
    }
  }

  public static String formatDate(int days) {
    return LocalDate.ofEpochDay(days).toString();
  }

  public static String formatTimestamp(long wallClock) {
    return PRINTED.format(DateTimeUtils.microsToLocalDateTime(wallClock));
  }

  private static DateTimeFormatterBuilder date() {
    return new DateTimeFormatterBuilder()
        .appendValue(YEAR, 1, 10, SignStyle.NORMAL)
        .appendLiteral('-')
        .appendValue(MONTH_OF_YEAR, 1, 2, SignStyle.NORMAL)
        .appendLiteral('-')
        .appendValue(DAY_OF_MONTH, 1, 2, SignStyle.NORMAL);
  }
}

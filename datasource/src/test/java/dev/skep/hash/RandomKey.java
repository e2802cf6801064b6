package dev.skep.hash;

import static org.apache.spark.sql.catalyst.util.DateTimeUtils.instantToMicros;
import static org.apache.spark.sql.catalyst.util.DateTimeUtils.localDateTimeToMicros;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** One value in two forms: as Catalyst holds it, and as {@link ReferenceHash} takes it. */
record RandomKey(Object catalyst, Object hive) {
  private static final int[] LETTERS = "ab Z09é\u007f北😀".codePoints().toArray();
  private static final double[] ODD_DOUBLES = {
    0.0, -0.0, Double.NaN, Double.longBitsToDouble(-1), Double.NEGATIVE_INFINITY, Double.MIN_VALUE
  };
  private static final DateTimeFormatter WALL_CLOCK =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

  static RandomKey of(DataType type, Random random, ZoneId sessionZone) {
    return random.nextInt(12) == 0 ? new RandomKey(null, null) : present(type, random, sessionZone);
  }

  static RandomKey present(DataType type, Random random, ZoneId zone) {
    if (type instanceof ArrayType array) {
      List<RandomKey> items =
          Stream.generate(() -> of(array.elementType(), random, zone))
              .limit(random.nextInt(4))
              .toList();
      return new RandomKey(new GenericArrayData(forCatalyst(items)), forHive(items));
    } else if (type instanceof StructType struct) {
      List<RandomKey> fields =
          Stream.of(struct.fields()).map(field -> of(field.dataType(), random, zone)).toList();
      return new RandomKey(new GenericInternalRow(forCatalyst(fields)), forHive(fields));
    } else if (type instanceof MapType map) {
      return map(map, random, zone);
    } else if (type instanceof DecimalType decimal) {
      return decimal(decimal, random);
    } else if (type instanceof CharType padded) {
      String text = text(random, padded.length());
      UTF8String stored = UTF8String.fromString(text);
      return new RandomKey(stored.rpad(padded.length(), UTF8String.fromString(" ")), text);
    }
    return scalar(type.typeName().replaceFirst("\\(.*", ""), random, zone);
  }

  private static RandomKey scalar(String type, Random random, ZoneId zone) {
    long bits = random.nextLong() >> random.nextInt(Long.SIZE);
    double fraction =
        random.nextInt(4) == 0
            ? ODD_DOUBLES[random.nextInt(ODD_DOUBLES.length)]
            : bits * random.nextDouble();
    return switch (type) {
      case "boolean" -> plain(bits < 0);
      case "byte" -> plain((byte) bits);
      case "short" -> plain((short) bits);
      case "integer" -> plain((int) bits);
      case "long" -> plain(bits);
      case "float" -> plain((float) fraction);
      case "double" -> plain(fraction);
      case "string", "varchar" -> plain(UTF8String.fromString(text(random, 20)));
      case "binary" -> {
        byte[] bytes = new byte[random.nextInt(10)];
        random.nextBytes(bytes);
        yield new RandomKey(bytes, bytes);
      }
      case "date" -> {
        LocalDate day = wallClock(random).toLocalDate();
        yield new RandomKey((int) day.toEpochDay(), day.toString());
      }
      case "timestamp_ntz" -> {
        LocalDateTime time = wallClock(random);
        yield new RandomKey(localDateTimeToMicros(time), WALL_CLOCK.format(time));
      }
      case "timestamp" -> {
        Instant time = wallClock(random).toInstant(ZoneOffset.UTC);
        yield new RandomKey(instantToMicros(time), WALL_CLOCK.format(time.atZone(zone)));
      }
      default -> throw new IllegalArgumentException(type);
    };
  }

  private static RandomKey plain(Object value) {
    return new RandomKey(value, value.toString());
  }

  private static String text(Random random, int maxLength) {
    int[] letters =
        random
            .ints(random.nextInt(maxLength + 1), 0, LETTERS.length)
            .map(i -> LETTERS[i])
            .toArray();
    return new String(letters, 0, letters.length);
  }

  /** Any year, recent ones, or a night in March or November, when American clocks change. */
  private static LocalDateTime wallClock(Random random) {
    LocalDate day =
        switch (random.nextInt(4)) {
          case 0 -> LocalDate.ofYearDay(random.nextInt(2, 9999), random.nextInt(1, 366));
          case 1 -> random.nextBoolean() ? LocalDate.of(2021, 3, 14) : LocalDate.of(2021, 11, 7);
          default -> LocalDate.ofYearDay(random.nextInt(1880, 2060), random.nextInt(1, 366));
        };
    int micros =
        List.of(0, 1000 * random.nextInt(1000), random.nextInt(1_000_000)).get(random.nextInt(3));
    return day.atStartOfDay().plusSeconds(random.nextInt(86_400)).withNano(micros * 1000);
  }

  private static RandomKey decimal(DecimalType type, Random random) {
    BigInteger unscaled =
        new BigInteger(random.nextInt(128), random)
            .multiply(BigInteger.TEN.pow(random.nextInt(4)))
            .mod(BigInteger.TEN.pow(type.precision()));
    BigDecimal value =
        new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), type.scale());
    return new RandomKey(
        Decimal.apply(value, type.precision(), type.scale()), value.toPlainString());
  }

  private static RandomKey map(MapType type, Random random, ZoneId zone) {
    Map<Object, Object> catalyst = new LinkedHashMap<>();
    Map<Object, Object> hive = new LinkedHashMap<>();
    for (int left = random.nextInt(4); left > 0; left--) {
      RandomKey key = present(type.keyType(), random, zone);
      RandomKey value = of(type.valueType(), random, zone);
      catalyst.put(key.catalyst(), value.catalyst());
      hive.put(key.hive(), value.hive());
    }
    return new RandomKey(
        new ArrayBasedMapData(
            new GenericArrayData(catalyst.keySet().toArray()),
            new GenericArrayData(catalyst.values().toArray())),
        hive);
  }

  private static Object[] forCatalyst(List<RandomKey> keys) {
    return keys.stream().map(RandomKey::catalyst).toArray();
  }

  private static List<Object> forHive(List<RandomKey> keys) {
    return keys.stream().map(RandomKey::hive).toList();
  }
}

package dev.skep.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.format.value.ColumnTypes;
import dev.skep.format.value.Conversions;
import dev.skep.format.value.TimeText;
import dev.skep.testing.Hive3;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the direct text reader and writer to Hive 3.1's LazySimpleSerDe, dirty values included. */
class DelimitedTextTest {
  private static final StructType COLUMNS =
      (StructType)
          ColumnTypes.parse(
              "struct<t:tinyint,m:smallint,i:int,b:bigint,f:float,d:double,x:decimal(6,2),y:decimal(18,0),z:boolean,day:date,ts:timestamp,s:string,v:varchar(3),c:char(3)>");
  private static final List<String> PIECES =
      List.of(
          "",
          " ",
          "-",
          "+",
          ".",
          "0",
          "7",
          "00",
          "127",
          "128",
          "32768",
          "2147483648",
          "9223372036854775807",
          "9223372036854775808",
          "1.5",
          "0.005",
          "9999.995",
          "e3",
          "E-2",
          "NaN",
          "Infinity",
          "d",
          "0x1f",
          "true",
          "FALSE",
          "NULL",
          "\\N",
          "é",
          "2024-02-30",
          "1969-12-31",
          "2024-3-1",
          "1000-01-01",
          "2024-13-01",
          " 10:20:30",
          " 25:61:00",
          "T01:02:03",
          ".123456",
          ".123456789");

  @SuppressWarnings("unchecked")
  private final BiFunction<Properties, byte[], List<String>> hive =
      Hive3.load(BiFunction.class, ReferenceText.class);

  private final Delimiters delimiters = new Delimiters((byte) ',', "\\N".getBytes(UTF_8));

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void readsWhatTheSerdeReadsAndWritesWhatItReadsBack(long seed) throws IOException {
    Random random = new Random(seed);
    List<String> lines = Stream.generate(() -> line(random)).limit(1500).toList();
    byte[] file =
        lines.stream()
            .map(
                line ->
                    line
                        + (line.isEmpty()
                            ? "\r\n"
                            : List.of("\n", "\r\n", "\r").get(random.nextInt(3))))
            .collect(joining())
            .getBytes(UTF_8);
    List<InternalRow> rows = new ArrayList<>();
    for (int start = 0, length; start < file.length; start += length) {
      length = 1 + random.nextInt(random.nextBoolean() ? 40 : 9000);
      rows.addAll(read(file, start, length));
    }
    assertThat(rows).hasSameSizeAs(lines);
    for (int i = 0; i < lines.size(); i++) {
      assertThat(spell(rows.get(i)))
          .as(lines.get(i))
          .isEqualTo(byHive(lines.get(i).getBytes(UTF_8)));

      ByteArrayOutputStream written = new ByteArrayOutputStream();
      DelimitedLines format = new DelimitedLines(COLUMNS, delimiters, ZoneOffset.UTC);
      try (LineBuffer buffer = new LineBuffer(written)) {
        format.write(rows.get(i), buffer);
      }
      if (format.isFaithful()) {
        assertThat(byHive(written.toByteArray()))
            .as(written.toString(UTF_8))
            .isEqualTo(spell(rows.get(i)));
      }
    }
  }

  @Test
  void numbersOfEveryLengthParseAsInTheSerde() throws IOException {
    Random random = new Random(4);
    for (int round = 0; round < 3000; round++) {
      StringBuilder number = new StringBuilder(random.nextBoolean() ? "" : "-");
      random.ints(1 + round % 20, 0, 10).forEach(number::append);
      if (random.nextInt(3) == 0) {
        // The characters on both sides of the digits in ASCII, and the point.
        number.insert(random.nextInt(number.length() + 1), "/:..".charAt(random.nextInt(4)));
      }
      byte[] line = (number + ",").repeat(8).getBytes(UTF_8);
      assertThat(spell(read(line, 0, line.length).get(0)))
          .as(number.toString())
          .isEqualTo(byHive(line));
    }
  }

  @Test
  void numbersAreSpeltAsJavaSpellsThem() throws IOException {
    Random random = new Random(5);
    long[] numbers =
        LongStream.concat(
                LongStream.range(0, 10_000).map(n -> n * 10_001),
                random.longs(5000).map(n -> n >> random.nextInt(64)))
            .toArray();
    ByteArrayOutputStream written = new ByteArrayOutputStream();
    try (LineBuffer buffer = new LineBuffer(written)) {
      for (long number : numbers) {
        buffer.writeNumber(number);
        buffer.endLine();
      }
    }
    assertThat(written.toString(UTF_8).lines().toList())
        .isEqualTo(Arrays.stream(numbers).mapToObj(Long::toString).toList());
  }

  @Test
  void aLineLongerThanTheBufferIsWhole() throws IOException {
    byte[] file = (",".repeat(11) + "x".repeat(700_000) + "\n1").getBytes(UTF_8);
    List<InternalRow> rows = read(file, 0, file.length);
    assertThat(rows.get(0).getUTF8String(11).numBytes()).isEqualTo(700_000);
    assertThat(rows.get(1).getByte(0)).isEqualTo((byte) 1);
  }

  private static String line(Random random) {
    return Stream.generate(
            () ->
                Stream.generate(() -> PIECES.get(random.nextInt(PIECES.size())))
                    .limit(1 + random.nextInt(5) / 2)
                    .collect(joining()))
        .limit(random.nextInt(9) == 0 ? random.nextInt(17) : COLUMNS.size())
        // Hive prints a year before 1 without its sign, and lets a huge one overflow.
        .map(
            field ->
                field.matches("\\s*(-\\d+|\\+?\\d{5,})-.*|.*-\\d{1,2}-\\d{3,}.*")
                    ? "2024-01-01"
                    : field)
        .collect(joining(","));
  }

  private List<InternalRow> read(byte[] file, int start, int length) throws IOException {
    LineScanner lines =
        new LineScanner(
            new ByteArrayInputStream(file, start, file.length),
            start,
            length,
            delimiters.field(),
            COLUMNS.size());
    if (start > 0) {
      lines.next(1);
    }
    List<ColumnParser> parsers =
        IntStream.range(0, COLUMNS.size())
            .mapToObj(
                i ->
                    new ColumnParser(
                        lines, i, delimiters, COLUMNS.fields()[i].dataType(), ZoneOffset.UTC))
            .toList();
    ColumnarBatch batch =
        new ColumnarBatch(parsers.stream().map(ColumnParser::vector).toArray(ColumnVector[]::new));
    List<InternalRow> rows = new ArrayList<>();
    for (int count = lines.next(lines.capacity());
        count > 0;
        count = lines.next(lines.capacity())) {
      for (ColumnParser parser : parsers) {
        parser.parse(count);
      }
      batch.setNumRows(count);
      batch
          .rowIterator()
          .forEachRemaining(row -> rows.add(((GenericInternalRow) row.copy()).copy()));
    }
    return rows;
  }

  private List<String> byHive(byte[] line) {
    Properties properties = new Properties();
    properties.setProperty("columns", String.join(",", COLUMNS.fieldNames()));
    properties.setProperty(
        "columns.types",
        Arrays.stream(COLUMNS.fields())
            .map(field -> field.dataType().catalogString())
            .collect(joining(":")));
    properties.setProperty("field.delim", ",");
    List<String> values = hive.apply(properties, line);
    // Spark keeps microseconds.
    values.set(
        10,
        values.get(10) == null
            ? null
            : values
                .get(10)
                .replaceFirst("(\\.\\d{6})\\d+$", "$1")
                .replaceFirst("(\\.\\d*[1-9])0+$|\\.0+$", "$1"));
    return values;
  }

  private static List<String> spell(InternalRow row) {
    List<String> values = new ArrayList<>();
    for (StructField field : COLUMNS.fields()) {
      DataType type = ColumnTypes.plain(field.dataType());
      Object value = Conversions.valueAt(row, values.size(), type);
      if (value instanceof Decimal decimal) {
        value = decimal.toJavaBigDecimal().stripTrailingZeros().toPlainString();
      } else if (value != null && type instanceof DateType) {
        value = TimeText.formatDate((Integer) value);
      } else if (value != null && type instanceof TimestampType) {
        value = TimeText.formatTimestamp((Long) value);
      }
      values.add(value == null ? null : value.toString());
    }
    return values;
  }
}

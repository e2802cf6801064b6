package dev.skep.format.text;

import static org.apache.spark.sql.catalyst.util.DateTimeConstants.MICROS_PER_DAY;
import static org.apache.spark.sql.catalyst.util.DateTimeConstants.MICROS_PER_SECOND;

import dev.skep.format.value.ColumnTypes;
import dev.skep.format.value.StoredTime;
import dev.skep.format.value.TimeText;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;

/** Spells rows as LazySimpleSerDe does, without making Hive's objects. */
final class DelimitedLines implements TextWriters.LineFormat {
  private static final int FIRST_DAY = (int) LocalDate.of(1, 1, 1).toEpochDay();
  private static final int LAST_DAY = (int) LocalDate.of(9999, 12, 31).toEpochDay();
  private static final byte BYTE_ORDER_MARK_START = (byte) 0xef;

  private interface Field {
    void write(InternalRow row, int column, LineBuffer out);
  }

  private final Delimiters delimiters;
  private final long repeatedDelimiter;
  private final StoredTime wallClocks;
  private final Field[] fields;
  private boolean faithful = true;
  private boolean first = true;

  DelimitedLines(StructType columns, Delimiters delimiters, ZoneId sessionZone) {
    this.delimiters = delimiters;
    this.repeatedDelimiter = ByteWords.repeat(delimiters.field());
    this.wallClocks = StoredTime.wallClocks(sessionZone);
    this.fields =
        Arrays.stream(columns.fields())
            .map(column -> field(column.dataType()))
            .toArray(Field[]::new);
  }

  @Override
  public void write(InternalRow row, LineBuffer out) {
    int lineStart = out.size();
    for (int column = 0; column < fields.length; column++) {
      if (column > 0) {
        out.write(delimiters.field());
      }
      if (row.isNullAt(column)) {
        out.write(delimiters.nullText(), delimiters.nullText().length);
      } else {
        int start = out.size();
        fields[column].write(row, column, out);
        faithful &= !delimiters.isNull(out.bytes(), start, out.size() - start);
      }
    }
    faithful &= out.countSeparators(lineStart, repeatedDelimiter) == fields.length - 1;
    if (first) {
      first = false;
      faithful &=
          out.bytes()[lineStart] != BYTE_ORDER_MARK_START
              && delimiters.field() != '\n'
              && delimiters.field() != '\r';
    }
  }

  @Override
  public boolean isFaithful() {
    return faithful;
  }

  private Field field(DataType type) {
    if (ColumnTypes.isText(type)) {
      return (row, column, out) -> out.write(row.getUTF8String(column));
    } else if (type instanceof LongType) {
      return (row, column, out) -> out.writeNumber(row.getLong(column));
    } else if (type instanceof IntegerType) {
      return (row, column, out) -> out.writeNumber(row.getInt(column));
    } else if (type instanceof DecimalType) {
      return decimal((DecimalType) type);
    } else if (type instanceof DateType) {
      return (row, column, out) -> writeDate(row.getInt(column), out);
    } else if (type instanceof TimestampType) {
      return (row, column, out) -> writeTimestamp(row.getLong(column), out);
    }
    return (row, column, out) -> out.writeAscii(row.get(column, type).toString());
  }

  private static Field decimal(DecimalType type) {
    int scale = type.scale();
    long one = Digits.powerOfTen(scale);
    return (row, column, out) -> {
      long unscaled = ColumnTypes.unscaled(row, column, type);
      if (unscaled < 0) {
        out.write((byte) '-');
      }
      long whole = Math.abs(unscaled) / one;
      out.writeNumber(whole);
      if (scale > 0) {
        out.write((byte) '.');
        out.writeDigits(Math.abs(unscaled) - whole * one, scale);
      }
    };
  }

  private void writeDate(int days, LineBuffer out) {
    if (days < FIRST_DAY || days > LAST_DAY) {
      faithful = false;
      out.writeAscii(TimeText.formatDate(days));
      return;
    }
    LocalDate date = LocalDate.ofEpochDay(days);
    out.writeDigits(date.getYear(), 4);
    writePair('-', date.getMonthValue(), out);
    writePair('-', date.getDayOfMonth(), out);
  }

  private void writeTimestamp(long instant, LineBuffer out) {
    long wallClock = wallClocks.convertBack(instant);
    faithful &= wallClocks.convert(wallClock) == instant;
    writeDate((int) Math.floorDiv(wallClock, MICROS_PER_DAY), out);
    long ofDay = Math.floorMod(wallClock, MICROS_PER_DAY);
    long seconds = ofDay / MICROS_PER_SECOND;
    writePair(' ', seconds / 3600, out);
    writePair(':', seconds / 60 % 60, out);
    writePair(':', seconds % 60, out);
    long fraction = ofDay % MICROS_PER_SECOND;
    if (fraction > 0) {
      int digits = 6;
      for (; fraction % 10 == 0; fraction /= 10) {
        digits--;
      }
      out.write((byte) '.');
      out.writeDigits(fraction, digits);
    }
  }

  private static void writePair(char before, long value, LineBuffer out) {
    out.write((byte) before);
    out.writeDigits(value, 2);
  }
}

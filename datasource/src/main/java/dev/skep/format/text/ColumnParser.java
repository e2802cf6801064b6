package dev.skep.format.text;

import dev.skep.format.value.ColumnTypes;
import dev.skep.format.value.FlatVector;
import dev.skep.format.value.NumberVector;
import dev.skep.format.value.SliceVector;
import java.time.ZoneId;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Fills one column's vector from one field of each line. */
final class ColumnParser {
  private final LineScanner lines;
  private final int field;
  private final Delimiters delimiters;
  private final FlatVector vector;
  private final @Nullable FieldParser number;

  ColumnParser(
      LineScanner lines, int field, Delimiters delimiters, DataType type, ZoneId sessionZone) {
    this.lines = lines;
    this.field = field;
    this.delimiters = delimiters;
    boolean text = ColumnTypes.isText(type);
    this.vector =
        text ? new SliceVector(type, lines.capacity()) : new NumberVector(type, lines.capacity());
    this.number = text ? null : FieldParsers.of(type, sessionZone);
  }

  FlatVector vector() {
    return vector;
  }

  void parse(int rows) {
    vector.reset(rows);
    if (number == null) {
      slice((SliceVector) vector, rows);
    } else {
      parse(number, vector.values(), rows);
    }
  }

  private void slice(SliceVector slices, int rows) {
    byte[] bytes = lines.buffer();
    slices.setBuffer(bytes);
    for (int row = 0; row < rows; row++) {
      int start = lines.start(row, field);
      int length = lines.length(row, field);
      if (length < 0 || delimiters.isNull(bytes, start, length)) {
        slices.setNull(row);
      } else {
        slices.values()[row] = SliceVector.slice(start, length);
      }
    }
  }

  private void parse(FieldParser parser, long[] values, int rows) {
    byte[] bytes = lines.buffer();
    for (int row = 0; row < rows; row++) {
      int start = lines.start(row, field);
      int length = lines.length(row, field);
      if (length <= 0
          || delimiters.isNull(bytes, start, length)
          || !parser.parse(bytes, start, length, values, row)) {
        vector.setNull(row);
      }
    }
  }
}

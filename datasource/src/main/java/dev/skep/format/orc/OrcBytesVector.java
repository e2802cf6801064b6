package dev.skep.format.orc;

import dev.skep.format.value.FlatVector;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Text or binary values, where ORC's reader has put them. */
final class OrcBytesVector extends FlatVector {
  private final BytesColumnVector source;

  OrcBytesVector(DataType type, BytesColumnVector source, int capacity) {
    super(type, capacity);
    this.source = source;
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    int at = source.isRepeating ? 0 : row;
    return isNullAt(row)
        ? null
        : UTF8String.fromBytes(source.vector[at], source.start[at], source.length[at]);
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    int at = source.isRepeating ? 0 : row;
    return isNullAt(row)
        ? null
        : Arrays.copyOfRange(
            source.vector[at], source.start[at], source.start[at] + source.length[at]);
  }

  @Override
  public Decimal getDecimal(int row, int precision, int scale) {
    throw wrongType();
  }
}

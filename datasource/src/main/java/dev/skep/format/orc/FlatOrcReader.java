package dev.skep.format.orc;

import static org.apache.spark.sql.catalyst.util.DateTimeConstants.MICROS_PER_SECOND;
import static org.apache.spark.sql.catalyst.util.DateTimeConstants.MILLIS_PER_SECOND;
import static org.apache.spark.sql.catalyst.util.DateTimeConstants.NANOS_PER_MICROS;

import dev.skep.format.BatchReader;
import dev.skep.format.value.ColumnTypes;
import dev.skep.format.value.FlatVector;
import dev.skep.format.value.NumberVector;
import java.io.IOException;
import java.util.Arrays;
import java.util.TimeZone;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.spark.sql.catalyst.util.RebaseDateTime;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Reads numbers, times and text through ORC's library. Spark's reader makes three objects for each
 * decimal; this has ORC decode small ones straight into longs.
 */
final class FlatOrcReader implements BatchReader {
  private final RecordReader records;
  private final VectorizedRowBatch stored;
  private final int[] positions;
  private final FlatVector[] vectors;
  private final ColumnarBatch batch;

  /** The positions are those of the columns in the schema that the records have. */
  FlatOrcReader(
      RecordReader records,
      TypeDescription schema,
      StructType columns,
      int[] positions,
      int batchRows) {
    this.records = records;
    this.stored = schema.createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, batchRows);
    this.positions = positions;
    this.vectors = new FlatVector[positions.length];
    for (int i = 0; i < vectors.length; i++) {
      DataType type = columns.fields()[i].dataType();
      vectors[i] =
          NumberVector.holds(type)
              ? new NumberVector(type, batchRows)
              : new OrcBytesVector(type, (BytesColumnVector) stored.cols[positions[i]], batchRows);
    }
    this.batch = new ColumnarBatch(vectors);
  }

  static boolean covers(StructType columns) {
    return Arrays.stream(columns.fields())
        .map(StructField::dataType)
        .allMatch(
            type ->
                ColumnTypes.isText(type) || type instanceof BinaryType || NumberVector.holds(type));
  }

  @Override
  public @Nullable ColumnarBatch next() throws IOException {
    if (!records.nextBatch(stored)) {
      return null;
    }
    for (int i = 0; i < vectors.length; i++) {
      fill(vectors[i], stored.cols[positions[i]], stored.size);
    }
    batch.setNumRows(stored.size);
    return batch;
  }

  private static void fill(
      FlatVector vector, org.apache.hadoop.hive.ql.exec.vector.ColumnVector source, int rows) {
    // A repeating column holds only its first row.
    int mask = source.isRepeating ? 0 : -1;
    vector.reset(rows);
    for (int row = 0; !source.noNulls && row < rows; row++) {
      if (source.isNull[row & mask]) {
        vector.setNull(row);
      }
    }
    long[] values = vector.values();
    if (source instanceof LongColumnVector) {
      long[] numbers = ((LongColumnVector) source).vector;
      boolean dates = vector.dataType() instanceof DateType;
      for (int row = 0; row < rows; row++) {
        long number = numbers[row & mask];
        // ORC gives days in the calendar of java.sql.Date.
        values[row] =
            dates && !vector.isNullAt(row)
                ? RebaseDateTime.rebaseJulianToGregorianDays((int) number)
                : number;
      }
    } else if (source instanceof TimestampColumnVector) {
      TimestampColumnVector times = (TimestampColumnVector) source;
      String zone = TimeZone.getDefault().getID();
      for (int row = 0; row < rows; row++) {
        if (!vector.isNullAt(row)) {
          // The milliseconds and the nanoseconds both hold the fraction of a second.
          long seconds = Math.floorDiv(times.time[row & mask], MILLIS_PER_SECOND);
          values[row] =
              RebaseDateTime.rebaseJulianToGregorianMicros(
                  zone, seconds * MICROS_PER_SECOND + times.nanos[row & mask] / NANOS_PER_MICROS);
        }
      }
    } else if (source instanceof DoubleColumnVector) {
      double[] numbers = ((DoubleColumnVector) source).vector;
      boolean floats = vector.dataType() instanceof FloatType;
      for (int row = 0; row < rows; row++) {
        double number = numbers[row & mask];
        values[row] =
            floats ? Float.floatToRawIntBits((float) number) : Double.doubleToRawLongBits(number);
      }
    }
  }

  @Override
  public void close() throws IOException {
    records.close();
  }
}

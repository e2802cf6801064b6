package dev.skep.format.value;

import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.RowToColumnConverter;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Collects rows of Catalyst values into a batch. */
public final class RowBatch {
  private static final int INITIAL_CAPACITY = 256;

  private final RowToColumnConverter converter;
  private final WritableColumnVector[] vectors;
  private final ColumnarBatch batch;

  public RowBatch(StructType columns) {
    StructType plain = ColumnTypes.plain(columns);
    this.converter = new RowToColumnConverter(plain);
    this.vectors = OnHeapColumnVector.allocateColumns(INITIAL_CAPACITY, plain);
    this.batch = new ColumnarBatch(vectors);
  }

  public void clear() {
    for (WritableColumnVector vector : vectors) {
      vector.reset();
    }
    batch.setNumRows(0);
  }

  public void add(InternalRow row) {
    converter.convert(row, vectors);
    batch.setNumRows(batch.numRows() + 1);
  }

  public ColumnarBatch batch() {
    return batch;
  }
}

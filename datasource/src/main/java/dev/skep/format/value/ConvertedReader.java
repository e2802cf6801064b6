package dev.skep.format.value;

import dev.skep.format.BatchReader;
import java.io.IOException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Gives the table's columns from a reader of the columns that a file has. */
final class ConvertedReader implements BatchReader {
  /** Makes one wanted column from a batch of the file's. */
  interface Column {
    ColumnVector from(ColumnarBatch stored);
  }

  private final BatchReader reader;
  private final Column[] columns;
  private final ColumnVector[] vectors;
  private final ColumnarBatch batch;

  ConvertedReader(BatchReader reader, Column[] columns) {
    this.reader = reader;
    this.columns = columns;
    this.vectors = new ColumnVector[columns.length];
    this.batch = new ColumnarBatch(vectors);
  }

  static Column missing(StructField field) {
    ConstantColumnVector nulls = new ConstantColumnVector(1, ColumnTypes.plain(field.dataType()));
    nulls.setNull();
    return stored -> nulls;
  }

  static Column converted(int position, DataType type, StructField field, Conversion conversion) {
    if (conversion == Conversion.NONE) {
      return stored -> stored.column(position);
    }
    if (type instanceof StringType && ColumnTypes.isText(field.dataType())) {
      return stored -> fitted(stored.column(position), field.dataType());
    }
    DataType plain = ColumnTypes.plain(type);
    RowBatch converted = new RowBatch(new StructType().add(field));
    @Nullable Object[] value = new Object[1];
    InternalRow row = new GenericInternalRow(value);
    return stored -> {
      ArrayData values = new ColumnarArray(stored.column(position), 0, stored.numRows());
      converted.clear();
      for (int i = 0; i < stored.numRows(); i++) {
        value[0] = conversion.orNull(Conversions.valueAt(values, i, plain));
        converted.add(row);
      }
      return converted.batch().column(0);
    };
  }

  private static ColumnVector fitted(ColumnVector text, DataType limited) {
    return new ViewVector(DataTypes.StringType) {
      @Override
      protected ColumnVector source(int row) {
        return text;
      }

      @Override
      public @Nullable UTF8String getUTF8String(int row) {
        return text.isNullAt(row) ? null : TextLengths.fit(text.getUTF8String(row), limited);
      }
    };
  }

  @Override
  public @Nullable ColumnarBatch next() throws IOException {
    ColumnarBatch stored = reader.next();
    if (stored == null) {
      return null;
    }
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = columns[i].from(stored);
    }
    batch.setNumRows(stored.numRows());
    return batch;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}

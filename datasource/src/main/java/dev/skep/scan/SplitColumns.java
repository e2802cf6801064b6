package dev.skep.scan;

import dev.skep.format.BatchReader;
import dev.skep.format.value.ColumnTypes;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import org.apache.spark.sql.execution.vectorized.ColumnVectorUtils;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Adds the partition's values and the file's name to the columns that a file gives. */
final class SplitColumns implements Serializable {
  private static final long serialVersionUID = 1;

  private final StructType output;
  private final int[] inFile;
  private final int[] inPartition;

  SplitColumns(StructType output, StructType stored, StructType partitionColumns) {
    this.output = ColumnTypes.plain(output);
    this.inFile =
        Arrays.stream(output.fieldNames())
            .mapToInt(name -> ColumnTypes.indexOf(stored, name))
            .toArray();
    this.inPartition =
        Arrays.stream(output.fieldNames())
            .mapToInt(name -> ColumnTypes.indexOf(partitionColumns, name))
            .toArray();
  }

  StructType output() {
    return output;
  }

  BatchReader complete(BatchReader stored, Split split) {
    ColumnVector[] vectors = new ColumnVector[inFile.length];
    for (int i = 0; i < vectors.length; i++) {
      if (inFile[i] < 0) {
        vectors[i] = constant(i, split);
      }
    }
    ColumnarBatch batch = new ColumnarBatch(vectors);
    return new BatchReader() {
      @Override
      public @Nullable ColumnarBatch next() throws IOException {
        ColumnarBatch read = stored.next();
        if (read == null) {
          return null;
        }
        for (int i = 0; i < vectors.length; i++) {
          if (inFile[i] >= 0) {
            vectors[i] = read.column(inFile[i]);
          }
        }
        batch.setNumRows(read.numRows());
        return batch;
      }

      @Override
      public void close() throws IOException {
        stored.close();
      }
    };
  }

  private ColumnVector constant(int column, Split split) {
    ConstantColumnVector vector = new ConstantColumnVector(1, output.fields()[column].dataType());
    if (inPartition[column] >= 0) {
      ColumnVectorUtils.populate(vector, split.partition, inPartition[column]);
    } else {
      vector.setUtf8String(UTF8String.fromString(split.file.path().toString()));
    }
    return vector;
  }
}

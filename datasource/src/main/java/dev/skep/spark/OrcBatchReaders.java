package dev.skep.spark;

import java.lang.reflect.Constructor;
import java.util.Arrays;
import org.apache.commons.lang3.function.Failable;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.sql.execution.datasources.orc.OrcColumnarBatchReader;

/** Makes Spark's vectorized ORC reader, whose constructor gained an argument within Spark 3.5. */
public final class OrcBatchReaders {
  private OrcBatchReaders() {}

  public static OrcColumnarBatchReader create(int batchRows) {
    Constructor<?> constructor = OrcColumnarBatchReader.class.getConstructors()[0];
    Object[] arguments =
        Arrays.copyOf(
            new Object[] {batchRows, MemoryMode.ON_HEAP}, constructor.getParameterCount());
    return (OrcColumnarBatchReader) Failable.call(() -> constructor.newInstance(arguments));
  }
}

package dev.skep.operator;

import dev.skep.spark.JavaUnaryExec;
import dev.skep.spark.Rdds;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.catalyst.plans.physical.SinglePartition$;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * A LIMIT on a scan. One task reads splits in turn and stops, where Spark starts a task for each.
 */
public final class FirstRowsExec extends JavaUnaryExec {
  private static final long serialVersionUID = 1;

  private final int limit;

  /** The child must give batches. */
  public FirstRowsExec(int limit, SparkPlan child) {
    super(child);
    this.limit = limit;
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {
    int rows = limit;
    return Rdds.perTask(
        Rdds.inOneTask(child.executeColumnar()),
        ColumnarBatch.class,
        (task, batches) -> first(rows, batches));
  }

  private static Iterator<ColumnarBatch> first(int rows, Iterator<ColumnarBatch> batches) {
    return new Iterator<ColumnarBatch>() {
      private int missing = rows;

      @Override
      public boolean hasNext() {
        return missing > 0 && batches.hasNext();
      }

      @Override
      public ColumnarBatch next() {
        ColumnarBatch batch = batches.next();
        batch.setNumRows(Math.min(batch.numRows(), missing));
        missing -= batch.numRows();
        return batch;
      }
    };
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return new ColumnarToRowExec(this).execute();
  }

  @Override
  public boolean supportsColumnar() {
    return true;
  }

  @Override
  public Partitioning outputPartitioning() {
    return SinglePartition$.MODULE$;
  }

  @Override
  public List<?> fields() {
    return Arrays.asList(limit, child);
  }

  @Override
  protected SparkPlan withChild(SparkPlan other) {
    return new FirstRowsExec(limit, other);
  }
}

package dev.skep.proof;

import dev.skep.files.DataFile;
import dev.skep.format.BatchReader;
import dev.skep.format.FileFormats;
import dev.skep.format.ReaderFactory;
import dev.skep.format.value.ColumnTypes;
import dev.skep.hash.LayoutExpressions;
import dev.skep.spark.Scala;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.ArithmeticUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BaseOrdering;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Reads a file's key and sort columns to learn its {@link FileFacts}. It runs in a task. */
public final class Surveyor implements Serializable {
  private static final long serialVersionUID = 1;

  private final LayoutClaim claim;
  private final ReaderFactory readers;

  public Surveyor(SparkSession session, LayoutClaim claim) {
    this.claim = claim;
    this.readers = FileFormats.of(claim.storage()).reader(session, claim.request());
  }

  /** The named bucket is the one against which rows count as misplaced. */
  public FileFacts survey(DataFile file, int namedBucket, Configuration conf) throws IOException {
    List<Attribute> columns =
        Scala.list(DataTypeUtils.toAttributes(ColumnTypes.plain(claim.request().columns())));
    LayoutExpressions layout = new LayoutExpressions(claim.layout(), columns);
    UnsafeProjection hash =
        UnsafeProjection.create(
            Scala.<Expression>seqOf(layout.hash(claim.spec())), Scala.seq(columns));
    OrderCheck order = new OrderCheck(layout.order(), columns);
    int count = claim.layout().count();
    int first = 0;
    int modulus = 0;
    long rows = 0;
    long misplaced = 0;
    try (BatchReader reader = readers.openUnchanged(file, 0, file.length(), conf)) {
      for (ColumnarBatch batch = reader.next(); batch != null; batch = reader.next()) {
        order.check(batch);
        for (int i = 0; i < batch.numRows(); i++) {
          int positive = hash.apply(batch.getRow(i)).getInt(0) & Integer.MAX_VALUE;
          if (rows++ == 0) {
            first = positive;
          } else if (modulus == 0 || (positive - first) % modulus != 0) {
            modulus = ArithmeticUtils.gcd(modulus, positive - first);
          }
          misplaced += positive % count == namedBucket ? 0 : 1;
        }
      }
    }
    return new FileFacts(
        modulus, modulus == 0 ? first : first % modulus, order.sorted, rows, misplaced);
  }

  private static final class OrderCheck {
    private final BaseOrdering ordering;
    private final UnsafeProjection copy;
    private final boolean needed;
    private @Nullable InternalRow lastOfBatch;
    private boolean sorted = true;

    OrderCheck(List<SortOrder> order, List<Attribute> columns) {
      this.ordering = RowOrdering.create(Scala.seq(order), Scala.seq(columns));
      this.copy = UnsafeProjection.create(Scala.<Expression>seq(columns), Scala.seq(columns));
      this.needed = !order.isEmpty();
    }

    void check(ColumnarBatch batch) {
      if (!needed || batch.numRows() == 0) {
        return;
      }
      // A batch has one row object, so the row before needs a batch of its own.
      ColumnarBatch behind =
          new ColumnarBatch(
              IntStream.range(0, batch.numCols())
                  .mapToObj(batch::column)
                  .toArray(ColumnVector[]::new),
              batch.numRows());
      sorted &= lastOfBatch == null || ordering.compare(lastOfBatch, batch.getRow(0)) <= 0;
      for (int i = 1; sorted && i < batch.numRows(); i++) {
        sorted = ordering.compare(behind.getRow(i - 1), batch.getRow(i)) <= 0;
      }
      lastOfBatch = copy.apply(batch.getRow(batch.numRows() - 1));
    }
  }
}

package dev.skep.hash;

import dev.skep.bucket.HashFunction;
import dev.skep.spark.GeneratedCode;
import dev.skep.spark.IntExpression;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import scala.collection.IndexedSeq;
import scala.collection.Seq;

/**
 * The bucket or reducer, from 0 to {@code count - 1}, that an int hash selects. It is never NULL: a
 * NULL hash selects bucket 0, where Hive puts a NULL key.
 */
public final class HiveBucket extends IntExpression {
  public static final String FUNCTION_NAME = "hive_bucket";

  private static final long serialVersionUID = 1;

  private final Expression hash;
  private final int count;

  public HiveBucket(Expression hash, int count) {
    this.hash = hash;
    this.count = count;
  }

  public Expression hash() {
    return hash;
  }

  public int count() {
    return count;
  }

  @Override
  public List<?> fields() {
    return Arrays.asList(hash, count);
  }

  @Override
  public Seq<Expression> children() {
    return Scala.seqOf(hash);
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
    return new HiveBucket(children.head(), count);
  }

  @Override
  public boolean foldable() {
    return hash.foldable();
  }

  @Override
  public Object eval(InternalRow row) {
    Integer value = (Integer) hash.eval(row);
    return value == null ? 0 : HashFunction.bucket(value, count);
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    ExprCode input = hash.genCode(context);
    String code =
        String.format(
            "%s%nint %s = %s ? 0 : %s.bucket(%s, %s);",
            input.code(),
            result.value(),
            input.isNull(),
            HashFunction.class.getName(),
            input.value(),
            count);
    return GeneratedCode.neverNull(code, result);
  }

  @Override
  public String prettyName() {
    return FUNCTION_NAME;
  }

  @Override
  public String sql() {
    return FUNCTION_NAME + "(" + hash.sql() + ", " + count + ")";
  }
}

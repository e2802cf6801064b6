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
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionByExpression;
import org.apache.spark.unsafe.hash.Murmur3_x86_32;
import org.jspecify.annotations.Nullable;
import scala.collection.IndexedSeq;
import scala.collection.Seq;

/**
 * An int that Spark's own shuffle sends to the reducer that a Hive hash selects. Spark places a row
 * by {@code pmod(murmur3(key), count)}, so for each reducer this keeps an int that lands there.
 */
public final class ReducerToken extends IntExpression {
  private static final long serialVersionUID = 1;
  private static final int SPARK_SEED = 42;

  private final Expression hash;
  private final int count;
  private transient volatile int @Nullable [] tokens;

  /** The hash is an int that is never NULL. */
  public ReducerToken(Expression hash, int count) {
    this.hash = hash;
    this.count = count;
  }

  /** Puts each row on the reducer that its hash selects. */
  public static LogicalPlan shuffle(LogicalPlan child, Expression hash, int count) {
    return new RepartitionByExpression(
        Scala.seqOf(new ReducerToken(hash, count)), child, Scala.some(count), Scala.none());
  }

  public Expression hash() {
    return hash;
  }

  public int count() {
    return count;
  }

  /** Generated code calls this. */
  public int tokenFor(int hashValue) {
    int[] known = tokens;
    if (known == null) {
      known = new int[count];
      for (int candidate = 1, found = 0; found < count; candidate++) {
        int reducer = Math.floorMod(Murmur3_x86_32.hashInt(candidate, SPARK_SEED), count);
        if (known[reducer] == 0) {
          known[reducer] = candidate;
          found++;
        }
      }
      tokens = known;
    }
    return known[HashFunction.bucket(hashValue, count)];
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
    return new ReducerToken(children.head(), count);
  }

  @Override
  public Object eval(InternalRow row) {
    return tokenFor((Integer) hash.eval(row));
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    ExprCode input = hash.genCode(context);
    String self = context.addReferenceObj("tokens", this, getClass().getName());
    return GeneratedCode.neverNull(
        String.format(
            "%s%nint %s = %s.tokenFor(%s);", input.code(), result.value(), self, input.value()),
        result);
  }

  @Override
  public String prettyName() {
    return "hive_reducer";
  }
}

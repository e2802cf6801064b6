package dev.skep.placement;

import static java.util.Collections.emptyList;

import dev.skep.spark.GeneratedCode;
import dev.skep.spark.IntExpression;
import dev.skep.spark.Scala;
import java.util.List;
import java.util.Random;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.jspecify.annotations.Nullable;
import scala.collection.IndexedSeq;
import scala.collection.Seq;

/** What Hive hashes under SORT BY alone: the next int of a generator that restarts in each task. */
public final class RandomSequence extends IntExpression {
  private static final long serialVersionUID = 1;
  private static final long HIVE_SEED = 12345;

  private transient @Nullable Random interpreted;

  @Override
  public List<?> fields() {
    return emptyList();
  }

  @Override
  public Seq<Expression> children() {
    return Scala.seqOf();
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
    return new RandomSequence();
  }

  @Override
  public boolean deterministic() {
    return false;
  }

  @Override
  public boolean stateful() {
    return true;
  }

  @Override
  public Object eval(InternalRow row) {
    if (interpreted == null) {
      interpreted = new Random(HIVE_SEED);
    }
    return interpreted.nextInt();
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    String random =
        GeneratedCode.field(context, Random.class, "new java.util.Random(" + HIVE_SEED + "L)");
    return GeneratedCode.neverNull(
        "int " + result.value() + " = " + random + ".nextInt();", result);
  }
}

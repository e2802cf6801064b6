package dev.skep.operator;

import dev.skep.spark.Catalyst;
import dev.skep.spark.GeneratedCode;
import dev.skep.spark.JavaCodegenExec;
import dev.skep.spark.Rdds;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.optimizer.BuildLeft$;
import org.apache.spark.sql.catalyst.optimizer.BuildRight$;
import org.apache.spark.sql.catalyst.optimizer.BuildSide;
import org.apache.spark.sql.catalyst.plans.FullOuter$;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.RightOuter$;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.ExternalAppendOnlyUnsafeRowArray;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.joins.HashJoin;
import org.apache.spark.sql.execution.joins.HashedRelation;
import org.apache.spark.sql.execution.joins.HashedRelationInfo;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.IndexedSeq;
import scala.collection.Seq;

/**
 * Joins two sorted inputs. It is Spark's hash join with {@link SortedRows} for a hash table, so the
 * larger side flows from its batches through the join with no row being built or copied.
 */
public final class MergeJoinExec extends JavaCodegenExec implements HashJoin {
  private static final long serialVersionUID = 1;

  private final Seq<Expression> leftKeys;
  private final Seq<Expression> rightKeys;
  private final JoinType type;
  private final BuildSide buffered;
  private final Option<Expression> condition;
  private final SparkPlan left;
  private final SparkPlan right;
  private final int rowsInMemory = conf().sortMergeJoinExecBufferInMemoryThreshold();
  private final int rowsBeforeSpill = conf().sortMergeJoinExecBufferSpillThreshold();
  // Spark's join asks for this at each row, and builds it anew unless it is kept.
  private transient scala.@Nullable Function1<InternalRow, Object> boundCondition;

  public MergeJoinExec(
      Seq<Expression> leftKeys,
      Seq<Expression> rightKeys,
      JoinType type,
      BuildSide buffered,
      Option<Expression> condition,
      SparkPlan left,
      SparkPlan right) {
    this.leftKeys = leftKeys.toList();
    this.rightKeys = rightKeys.toList();
    this.type = type;
    this.buffered = buffered;
    this.condition = condition;
    this.left = left;
    this.right = right;
  }

  /** Empty for a full outer join. Only an inner join has a choice of the side to buffer. */
  public static Optional<SparkPlan> replacing(SortMergeJoinExec join, BuildSide smaller) {
    JoinType type = join.joinType();
    if (type instanceof FullOuter$) {
      return Optional.empty();
    }
    BuildSide buffered =
        type instanceof InnerLike
            ? smaller
            : type instanceof RightOuter$ ? BuildLeft$.MODULE$ : BuildRight$.MODULE$;
    // The streamed side shares the join's generated class, which takes two inputs at most.
    SparkPlan left =
        buffered instanceof BuildRight$ && hasOneInput(join.left())
            ? join.left()
            : apart(join.left());
    SparkPlan right =
        buffered instanceof BuildLeft$ && hasOneInput(join.right())
            ? join.right()
            : apart(join.right());
    return Optional.of(
        new MergeJoinExec(
            join.leftKeys(), join.rightKeys(), type, buffered, join.condition(), left, right));
  }

  private static SparkPlan apart(SparkPlan side) {
    return new BoundaryExec(BoundaryExec.Retry.SAME_ROWS, side);
  }

  private static boolean hasOneInput(SparkPlan plan) {
    return !(plan instanceof CodegenSupport)
        || plan.children().isEmpty()
        || (plan.children().size() == 1 && hasOneInput(plan.children().head()));
  }

  /** Generated code calls this. */
  public HashedRelation lookUpIn(scala.collection.Iterator<InternalRow> rows) {
    return new SortedRows(
        rows,
        buildBoundKeys(),
        buildOutput().size(),
        new ExternalAppendOnlyUnsafeRowArray(rowsInMemory, rowsBeforeSpill));
  }

  @Override
  public HashedRelationInfo prepareRelation(CodegenContext context) {
    String lookUp =
        context.addReferenceObj("join", this, getClass().getName()) + ".lookUpIn(inputs[1])";
    return new HashedRelationInfo(
        GeneratedCode.field(context, HashedRelation.class, lookUp), false, false);
  }

  @Override
  public Seq<RDD<InternalRow>> inputRDDs() {
    return Scala.seqOf(((CodegenSupport) streamedPlan()).inputRDDs().head(), buildPlan().execute());
  }

  @Override
  public RDD<InternalRow> doExecute() {
    SQLMetric rows = longMetric("numOutputRows");
    return Rdds.zip(
        streamedPlan().execute(),
        buildPlan().execute(),
        (streamed, sorted) -> join(streamed, lookUpIn(sorted), rows));
  }

  @Override
  public scala.Function1<InternalRow, Object> boundCondition() {
    if (boundCondition == null) {
      boundCondition = HashJoin.super.boundCondition();
    }
    return boundCondition;
  }

  // Spark packs several small keys into one long, which does not keep their order.
  @Override
  public Seq<Expression> buildBoundKeys() {
    return leftKeys.size() == 1
        ? HashJoin.super.buildBoundKeys()
        : bound(buildKeys(), buildOutput());
  }

  @Override
  public Seq<Expression> streamedBoundKeys() {
    return leftKeys.size() == 1
        ? HashJoin.super.streamedBoundKeys()
        : bound(streamedKeys(), streamedOutput());
  }

  private static Seq<Expression> bound(Seq<Expression> keys, Seq<Attribute> columns) {
    return Scala.seq(Catalyst.bindAll(Scala.list(keys), Scala.list(columns)));
  }

  @Override
  public Seq<Attribute> output() {
    return HashJoin.super.output();
  }

  @Override
  public Partitioning outputPartitioning() {
    return sparkJoin().outputPartitioning();
  }

  @Override
  public Seq<SortOrder> outputOrdering() {
    return sparkJoin().outputOrdering();
  }

  private SortMergeJoinExec sparkJoin() {
    return new SortMergeJoinExec(leftKeys, rightKeys, type, condition, left, right, false);
  }

  @Override
  public Seq<Expression> leftKeys() {
    return leftKeys;
  }

  @Override
  public Seq<Expression> rightKeys() {
    return rightKeys;
  }

  @Override
  public JoinType joinType() {
    return type;
  }

  @Override
  public BuildSide buildSide() {
    return buffered;
  }

  @Override
  public Option<Expression> condition() {
    return condition;
  }

  @Override
  public SparkPlan left() {
    return left;
  }

  @Override
  public SparkPlan right() {
    return right;
  }

  @Override
  public List<?> fields() {
    return Arrays.asList(leftKeys, rightKeys, type, buffered, condition, left, right);
  }

  @Override
  public Seq<SparkPlan> children() {
    return Scala.seqOf(left, right);
  }

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return withNewChildrenInternal(children.head(), children.last());
  }

  @Override
  public SparkPlan withNewChildrenInternal(SparkPlan newLeft, SparkPlan newRight) {
    return new MergeJoinExec(leftKeys, rightKeys, type, buffered, condition, newLeft, newRight);
  }
}

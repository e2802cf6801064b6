package dev.skep.operator;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import dev.skep.spark.Catalyst;
import dev.skep.spark.JavaUnaryExec;
import dev.skep.spark.Rdds;
import dev.skep.spark.Scala;
import dev.skep.spark.Shuffles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.collections4.ListUtils;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InterpretedMutableProjection;
import org.apache.spark.sql.catalyst.expressions.InterpretedUnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.MutableProjection;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NonSQLExpression;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.Final$;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.catalyst.plans.physical.SinglePartition$;
import org.apache.spark.sql.catalyst.util.SparkStringUtils;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.aggregate.SortAggregateExec;
import scala.collection.Seq;

/**
 * The last step of an aggregate with no groups, at the top of a query. Each task gives one row, so
 * the driver that collects the result merges those itself, and saves a shuffle and a stage.
 */
public final class DriverAggregateExec extends JavaUnaryExec {
  private static final long serialVersionUID = 1;

  private final Seq<AggregateExpression> aggregates;
  private final Seq<Attribute> aggregateAttributes;
  private final Seq<NamedExpression> results;

  public DriverAggregateExec(
      Seq<AggregateExpression> aggregates,
      Seq<Attribute> aggregateAttributes,
      Seq<NamedExpression> results,
      SparkPlan child) {
    super(child);
    this.aggregates = aggregates.toList();
    this.aggregateAttributes = aggregateAttributes.toList();
    this.results = results.toList();
  }

  /** Empty unless every function has a small state, and nothing in the results needs a task. */
  public static Optional<SparkPlan> replacing(SparkPlan node) {
    if (!(node instanceof BaseAggregateExec)) {
      return Optional.empty();
    }
    BaseAggregateExec last = (BaseAggregateExec) node;
    boolean small =
        last.groupingExpressions().isEmpty()
            && last.aggregateExpressions()
                .forall(
                    function ->
                        function.mode() instanceof Final$
                            && function.aggregateFunction() instanceof DeclarativeAggregate);
    boolean needsTask =
        node.expressions()
            .exists(
                expression ->
                    !expression.deterministic()
                        || expression.exists(
                            part ->
                                part instanceof PlanExpression
                                    || part instanceof NonSQLExpression));
    return small && !needsTask
        ? Optional.of(
            new DriverAggregateExec(
                last.aggregateExpressions(),
                last.aggregateAttributes(),
                last.resultExpressions(),
                node.children().head()))
        : Optional.empty();
  }

  @Override
  public InternalRow[] executeCollect() {
    List<Attribute> state = ofFunctions(DeclarativeAggregate::aggBufferAttributes);
    InternalRow merged =
        evaluate(
            ofFunctions(DeclarativeAggregate::initialValues), emptyList(), InternalRow.empty());
    List<Attribute> both =
        ListUtils.union(state, ofFunctions(DeclarativeAggregate::inputAggBufferAttributes));
    MutableProjection merge =
        new InterpretedMutableProjection(
            Scala.seq(ofFunctions(DeclarativeAggregate::mergeExpressions)), Scala.seq(both));
    for (InternalRow partial : Rdds.collect(child.execute())) {
      merged = merge.apply(new JoinedRow(merged, partial)).copy();
    }
    InternalRow values =
        evaluate(
            ofFunctions(function -> Scala.seqOf(function.evaluateExpression())), state, merged);
    InternalRow row =
        evaluate(
            Scala.list(results).stream().map(Expression.class::cast).collect(toList()),
            Scala.list(aggregateAttributes),
            values);
    return new InternalRow[] {row};
  }

  private <T> List<T> ofFunctions(Function<DeclarativeAggregate, Seq<? extends T>> part) {
    List<T> all = new ArrayList<>();
    Scala.list(aggregates)
        .forEach(
            function ->
                all.addAll(
                    Scala.list(part.apply((DeclarativeAggregate) function.aggregateFunction()))));
    return all;
  }

  /** Generating code for one row would take longer than the merge. */
  private static InternalRow evaluate(
      List<Expression> expressions, List<Attribute> columns, InternalRow row) {
    return InterpretedUnsafeProjection.createProjection(
            Scala.seq(Catalyst.bindAll(expressions, columns)))
        .apply(row);
  }

  @Override
  public InternalRow[] executeTake(int rows) {
    return rows == 0 ? new InternalRow[0] : executeCollect();
  }

  /** For a caller that wants the row in a task, such as the cache. */
  @Override
  public RDD<InternalRow> doExecute() {
    return session()
        .withActive(() -> sparkAbove(Shuffles.to(SinglePartition$.MODULE$, child)).execute());
  }

  private SortAggregateExec sparkAbove(SparkPlan input) {
    return new SortAggregateExec(
        Scala.some(Scala.seqOf()),
        false,
        Scala.none(),
        Scala.seqOf(),
        aggregates,
        aggregateAttributes,
        0,
        results,
        input);
  }

  @Override
  public Seq<Attribute> output() {
    return sparkAbove(child).output();
  }

  @Override
  public AttributeSet producedAttributes() {
    return sparkAbove(child).producedAttributes();
  }

  @Override
  public Partitioning outputPartitioning() {
    return SinglePartition$.MODULE$;
  }

  @Override
  public String argString(int maxFields) {
    return SparkStringUtils.truncatedString(aggregates, "[", ", ", "]", maxFields);
  }

  @Override
  public List<?> fields() {
    return Arrays.asList(aggregates, aggregateAttributes, results, child);
  }

  @Override
  protected SparkPlan withChild(SparkPlan other) {
    return new DriverAggregateExec(aggregates, aggregateAttributes, results, other);
  }
}

package dev.skep.operator;

import static java.util.stream.Collectors.toList;

import dev.skep.spark.GeneratedCode;
import dev.skep.spark.Scala;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Complete$;
import org.apache.spark.sql.catalyst.expressions.aggregate.Final$;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.aggregate.SortAggregateExec;
import scala.collection.IndexedSeq;
import scala.collection.Seq;

/**
 * Aggregates rows that arrive a group at a time, in one step and with no hash table. It is the
 * generated code that Spark's sort aggregate lacks: a group's state is a few fields.
 */
public final class StreamingAggregateExec extends AggregateExec {
  private static final long serialVersionUID = 1;

  public StreamingAggregateExec(
      Seq<NamedExpression> grouping,
      Seq<AggregateExpression> aggregates,
      Seq<Attribute> aggregateAttributes,
      Seq<NamedExpression> results,
      SparkPlan child) {
    super(grouping, aggregates, aggregateAttributes, results, child);
  }

  /** For a final aggregate straight above its partial one, whose input is sorted by the groups. */
  public static Optional<SparkPlan> replacing(SparkPlan node) {
    if (!(node instanceof BaseAggregateExec)
        || !(node.children().head() instanceof BaseAggregateExec)) {
      return Optional.empty();
    }
    BaseAggregateExec last = (BaseAggregateExec) node;
    BaseAggregateExec partial = (BaseAggregateExec) node.children().head();
    SparkPlan input = node.children().head().children().head();
    boolean pair =
        last.requiredChildDistributionExpressions().isDefined()
            && last.aggregateExpressions().forall(aggregate -> aggregate.mode() instanceof Final$)
            && idsIn(last).equals(idsIn(partial));
    return pair
            && GroupState.covers(partial)
            && isGrouped(input, Scala.list(partial.groupingExpressions()))
        ? Optional.of(
            new StreamingAggregateExec(
                partial.groupingExpressions(),
                GroupState.inMode(partial, Complete$.MODULE$),
                last.aggregateAttributes(),
                last.resultExpressions(),
                input))
        : Optional.empty();
  }

  private static List<ExprId> idsIn(BaseAggregateExec aggregate) {
    return Stream.concat(
            Scala.list(aggregate.groupingExpressions()).stream().map(NamedExpression::exprId),
            Scala.list(aggregate.aggregateExpressions()).stream()
                .map(AggregateExpression::resultId))
        .collect(toList());
  }

  /** Whether the input's first sort keys, in any order and direction, are exactly the groups'. */
  private static boolean isGrouped(SparkPlan input, List<NamedExpression> grouping) {
    List<SortOrder> order = Scala.list(input.outputOrdering());
    List<SortOrder> leading = order.subList(0, Math.min(order.size(), grouping.size()));
    BiPredicate<SortOrder, NamedExpression> sortsBy =
        (sorted, key) -> sorted.children().exists(((Expression) key)::semanticEquals);
    return grouping.stream()
            .allMatch(key -> leading.stream().anyMatch(sorted -> sortsBy.test(sorted, key)))
        && leading.stream()
            .allMatch(sorted -> grouping.stream().anyMatch(key -> sortsBy.test(sorted, key)));
  }

  @Override
  BaseAggregateExec spark() {
    return new SortAggregateExec(
        Scala.none(),
        false,
        Scala.none(),
        grouping,
        aggregates,
        aggregateAttributes,
        0,
        results,
        child);
  }

  @Override
  public String doProduce(CodegenContext context) {
    GroupState group =
        new GroupState(context, this, spark(), type -> GeneratedCode.variable(context, type));
    String inGroup = GeneratedCode.counter(context, "boolean", "inGroup");
    String emit = emitMethod(context, group);
    List<Attribute> columns = Scala.list(child.output());
    String loop =
        inputLoop(
            context,
            row -> {
              List<ExprCode> keys = group.keysOf(columns, row);
              return String.format(
                  "%s%nif (!(%s && %s)) {%nif (%2$s) {%n%s%n}%n%2$s = true;%n%s}%n%s",
                  evaluateVariables(Scala.seq(keys)),
                  inGroup,
                  group.hasKeys(keys),
                  emit,
                  group.start(keys, "true"),
                  group.update(columns, row));
            });
    // The input's loop returns early whenever a row is waiting, so its end is the end of the rows.
    return String.format(
        "%s%n%s%nif (%s) {%n%3$s = false;%n%s%n}%n", loop, shouldStopCheckCode(), inGroup, emit);
  }

  private String emitMethod(CodegenContext context, GroupState group) {
    List<ExprCode> values = group.results();
    String evaluation = evaluateVariables(Scala.seq(values));
    List<Attribute> columns =
        ListUtils.union(
            Scala.list(grouping).stream().map(NamedExpression::toAttribute).collect(toList()),
            Scala.list(aggregateAttributes));
    List<Expression> wanted =
        Scala.list(results).stream().map(Expression.class::cast).collect(toList());
    return group.emitMethod(
        evaluation,
        GeneratedCode.over(context, wanted, columns, ListUtils.union(group.keyFields, values)));
  }

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return new StreamingAggregateExec(
        grouping, aggregates, aggregateAttributes, results, children.head());
  }
}

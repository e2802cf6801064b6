package dev.skep.operator;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.skep.spark.JavaCodegenExec;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Complete$;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.Final$;
import org.apache.spark.sql.catalyst.expressions.aggregate.Partial$;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.aggregate.SortAggregateExec;
import org.jspecify.annotations.Nullable;
import scala.collection.IndexedSeq;
import scala.collection.Seq;

/**
 * Aggregates rows that arrive a group at a time, in one step and with no hash table. It is the
 * generated code that Spark's sort aggregate lacks: a group's state is a few fields.
 */
public final class StreamingAggregateExec extends JavaCodegenExec {
  private static final long serialVersionUID = 1;
  // More would make one generated method too long for the JIT.
  private static final int MOST_STATE_FIELDS = 40;

  final Seq<NamedExpression> grouping;
  final Seq<AggregateExpression> aggregates;
  final Seq<Attribute> aggregateAttributes;
  final Seq<NamedExpression> results;
  final SparkPlan child;
  private transient @Nullable GroupCode code;

  public StreamingAggregateExec(
      Seq<NamedExpression> grouping,
      Seq<AggregateExpression> aggregates,
      Seq<Attribute> aggregateAttributes,
      Seq<NamedExpression> results,
      SparkPlan child) {
    this.grouping = grouping.toList();
    this.aggregates = aggregates.toList();
    this.aggregateAttributes = aggregateAttributes.toList();
    this.results = results.toList();
    this.child = child;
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
    List<AggregateExpression> partials = Scala.list(partial.aggregateExpressions());
    List<AggregateExpression> finals = Scala.list(last.aggregateExpressions());
    boolean pair =
        last.requiredChildDistributionExpressions().isDefined()
            && partial.requiredChildDistributionExpressions().isEmpty()
            && attributes(last.groupingExpressions())
                .equals(attributes(partial.groupingExpressions()))
            && finals.stream().allMatch(aggregate -> aggregate.mode() instanceof Final$)
            && finals.stream()
                .map(AggregateExpression::resultId)
                .collect(toList())
                .equals(partials.stream().map(AggregateExpression::resultId).collect(toList()));
    if (!pair
        || !partials.stream().allMatch(StreamingAggregateExec::isPlain)
        || stateFields(partials) > MOST_STATE_FIELDS
        || !isGrouped(input, Scala.list(partial.groupingExpressions()))) {
      return Optional.empty();
    }
    List<AggregateExpression> complete =
        partials.stream()
            .map(
                aggregate ->
                    new AggregateExpression(
                        aggregate.aggregateFunction(),
                        Complete$.MODULE$,
                        false,
                        aggregate.filter(),
                        aggregate.resultId()))
            .collect(toList());
    return Optional.of(
        new StreamingAggregateExec(
            partial.groupingExpressions(),
            Scala.seq(complete),
            last.aggregateAttributes(),
            last.resultExpressions(),
            input));
  }

  private static List<ExprId> attributes(Seq<NamedExpression> grouping) {
    return Scala.list(grouping).stream().map(NamedExpression::exprId).collect(toList());
  }

  private static boolean isPlain(AggregateExpression aggregate) {
    return aggregate.mode() instanceof Partial$
        && !aggregate.isDistinct()
        && aggregate.filter().isEmpty()
        && aggregate.aggregateFunction() instanceof DeclarativeAggregate;
  }

  private static int stateFields(List<AggregateExpression> aggregates) {
    return aggregates.stream()
        .mapToInt(aggregate -> aggregate.aggregateFunction().aggBufferAttributes().size())
        .sum();
  }

  /** Whether the input's first sort keys, in any order and direction, are exactly the groups'. */
  private static boolean isGrouped(SparkPlan input, List<NamedExpression> grouping) {
    List<SortOrder> order = Scala.list(input.outputOrdering());
    if (grouping.isEmpty() || order.size() < grouping.size()) {
      return false;
    }
    List<SortOrder> leading = order.subList(0, grouping.size());
    BiPredicate<SortOrder, NamedExpression> sortsBy =
        (sorted, key) -> sorted.children().exists(((Expression) key)::semanticEquals);
    return grouping.stream()
            .allMatch(key -> leading.stream().anyMatch(sorted -> sortsBy.test(sorted, key)))
        && leading.stream()
            .allMatch(sorted -> grouping.stream().anyMatch(key -> sortsBy.test(sorted, key)));
  }

  private SortAggregateExec interpreted() {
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
  public RDD<InternalRow> doExecute() {
    return interpreted().execute();
  }

  @Override
  public String doProduce(CodegenContext context) {
    GroupCode groups = new GroupCode(context, this);
    code = groups;
    return groups.produce(((CodegenSupport) child).produce(context, this), shouldStopCheckCode());
  }

  @Override
  public String doConsume(CodegenContext context, Seq<ExprCode> input, ExprCode row) {
    return requireNonNull(code).consume(Scala.list(input));
  }

  @Override
  public Seq<RDD<InternalRow>> inputRDDs() {
    return ((CodegenSupport) child).inputRDDs();
  }

  @Override
  public AttributeSet usedInputs() {
    return inputSet();
  }

  @Override
  public Seq<Attribute> output() {
    return interpreted().output();
  }

  @Override
  public AttributeSet producedAttributes() {
    return interpreted().producedAttributes();
  }

  @Override
  public Partitioning outputPartitioning() {
    return interpreted().outputPartitioning();
  }

  @Override
  public String simpleString(int maxFields) {
    return interpreted().simpleString(maxFields).replaceFirst("SortAggregate", nodeName());
  }

  @Override
  public String verboseString(int maxFields) {
    return simpleString(maxFields);
  }

  @Override
  public List<?> fields() {
    return Arrays.asList(grouping, aggregates, aggregateAttributes, results, child);
  }

  @Override
  public Seq<SparkPlan> children() {
    return Scala.seqOf(child);
  }

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return new StreamingAggregateExec(
        grouping, aggregates, aggregateAttributes, results, children.head());
  }
}

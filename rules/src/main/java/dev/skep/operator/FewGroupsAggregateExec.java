package dev.skep.operator;

import static java.util.stream.Collectors.toList;

import dev.skep.spark.GeneratedCode;
import dev.skep.spark.Scala;
import dev.skep.spark.TextWords;
import java.util.List;
import org.apache.commons.collections4.ListUtils;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.PartialMerge$;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.aggregate.HashAggregateExec;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StringType;
import scala.collection.IndexedSeq;
import scala.collection.Seq;

/**
 * A first step below Spark's hash aggregate, for the common case of a few groups, which it keeps in
 * plain arrays. Rows of any further group pass through one by one, and once most rows do, all do.
 */
public final class FewGroupsAggregateExec extends AggregateExec {
  private static final long serialVersionUID = 1;
  private static final int SLOT_BITS = 10;
  private static final int SLOTS = 1 << SLOT_BITS;
  private static final int PROBES = 4;
  private static final int MISSES_TO_GIVE_UP = 10_000;

  public FewGroupsAggregateExec(
      Seq<NamedExpression> grouping,
      Seq<AggregateExpression> aggregates,
      Seq<Attribute> aggregateAttributes,
      Seq<NamedExpression> results,
      SparkPlan child) {
    super(grouping, aggregates, aggregateAttributes, results, child);
  }

  /** The very same operator, unless it is a partial aggregate with keys that are quick to hash. */
  public static SparkPlan under(HashAggregateExec partial) {
    List<Expression> keys =
        Scala.list(partial.groupingExpressions()).stream()
            .map(Expression.class::cast)
            .collect(toList());
    // Whole numbers alone are mostly ids, whose many groups would only pass through here. Where
    // they are few, Spark is quick too.
    boolean likelyIds = keys.stream().allMatch(key -> key.dataType() instanceof IntegralType);
    if (likelyIds
        || !partial.conf().wholeStageEnabled()
        || !GroupState.covers(partial)
        || !keys.stream()
            .map(Expression::dataType)
            .allMatch(
                type ->
                    type instanceof StringType
                        || type instanceof IntegralType
                        || type instanceof DateType)
        || partial
            .expressions()
            .exists(
                expression ->
                    !expression.deterministic()
                        || expression.exists(CodegenFallback.class::isInstance))) {
      return partial;
    }
    SparkPlan first =
        new FewGroupsAggregateExec(
            partial.groupingExpressions(),
            partial.aggregateExpressions(),
            partial.aggregateAttributes(),
            partial.resultExpressions(),
            partial.child());
    Seq<NamedExpression> groups =
        Scala.seq(
            Scala.list(partial.groupingExpressions()).stream()
                .map(NamedExpression::toAttribute)
                .collect(toList()));
    return new HashAggregateExec(
        Scala.none(),
        false,
        Scala.none(),
        groups,
        GroupState.inMode(partial, PartialMerge$.MODULE$),
        partial.aggregateAttributes(),
        keys.size(),
        partial.resultExpressions(),
        first);
  }

  @Override
  BaseAggregateExec spark() {
    return new HashAggregateExec(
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
    String slot = GeneratedCode.counter(context, "int", "slot");
    String used =
        context.addMutableState(
            "boolean[]", "used", name -> name + " = new boolean[" + SLOTS + "];", true, true);
    // Misses less hits. It stays at its limit once it gets there.
    String misses = GeneratedCode.counter(context, "long", "misses");
    // One more slot is for a row that passes through.
    GroupState group =
        new GroupState(
            context, this, spark(), type -> GeneratedCode.variable(context, type, SLOTS + 1, slot));
    String emit = group.emitMethod("", ListUtils.union(group.keyFields, group.partialResults()));
    String flush =
        String.format(
            "for (%1$s = 0; %1$s < %2$d; %1$s++) {%nif (%3$s[%1$s]) {%n%3$s[%1$s] = false;%n%4$s%n}%n}%n",
            slot, SLOTS, used, emit);
    List<Attribute> columns = Scala.list(child.output());
    String loop =
        inputLoop(
            context,
            row -> {
              List<ExprCode> keys = group.keysOf(columns, row);
              String found = context.freshName("found");
              String probe = context.freshName("probe");
              return String.join(
                  "\n",
                  evaluateVariables(Scala.seq(keys)),
                  "boolean " + found + " = false;",
                  String.format("if (%s < %d) {", misses, MISSES_TO_GIVE_UP),
                  String.format(
                      "%s = (int) ((%s) >>> %d);", slot, hash(keys), Long.SIZE - SLOT_BITS),
                  String.format(
                      "for (int %1$s = 1; %2$s[%3$s] && !(%4$s = %5$s); %1$s++) {",
                      probe, used, slot, found, group.hasKeys(keys)),
                  String.format("if (%s == %d) {%n%s = %d;%nbreak;%n}", probe, PROBES, slot, SLOTS),
                  String.format("%1$s = (%1$s + 1) & %2$d;%n}", slot, SLOTS - 1),
                  String.format("%s += %s ? -1 : 1;", misses, found),
                  // The groups so far go first, which keeps the order that first() and last() see.
                  String.format("if (%s == %d) {%n%s}%n}", misses, MISSES_TO_GIVE_UP, flush),
                  String.format(
                      "if (!%s) {%nif (%s < %d) {%n%s[%2$s] = true;%n}%n%s}",
                      found, slot, SLOTS, used, group.start(keys, slot + " < " + SLOTS)),
                  group.update(columns, row),
                  String.format("if (%s == %d) {%n%s%n}", slot, SLOTS, emit));
            });
    return loop + "\n" + flush;
  }

  private String hash(List<ExprCode> keys) {
    String hash = "0L";
    for (int i = 0; i < keys.size(); i++) {
      String value = keys.get(i).value().code();
      String bits =
          ((Expression) grouping.apply(i)).dataType() instanceof StringType
              ? TextWords.class.getName() + ".hash(" + value + ")"
              : value;
      hash =
          String.format(
              "(%s + (%s ? 1L : (long) %s)) * -7046029254386353131L",
              hash, keys.get(i).isNull(), bits);
    }
    return hash;
  }

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return new FewGroupsAggregateExec(
        grouping, aggregates, aggregateAttributes, results, children.head());
  }
}

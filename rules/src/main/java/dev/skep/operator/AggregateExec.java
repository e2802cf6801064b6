package dev.skep.operator;

import static java.util.Objects.requireNonNull;

import dev.skep.spark.JavaCodegenExec;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/**
 * An aggregate whose generated code is Skep's own. Without code generation, Spark's does the work.
 */
abstract class AggregateExec extends JavaCodegenExec {
  private static final long serialVersionUID = 1;

  final Seq<NamedExpression> grouping;
  final Seq<AggregateExpression> aggregates;
  final Seq<Attribute> aggregateAttributes;
  final Seq<NamedExpression> results;
  final SparkPlan child;
  private transient @Nullable Function<List<ExprCode>, String> consumer;

  AggregateExec(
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

  /** Spark's operator that gives the same rows. */
  abstract BaseAggregateExec spark();

  /** The loop over the input, with the function's code for each row. */
  final String inputLoop(CodegenContext context, Function<List<ExprCode>, String> codeForRow) {
    consumer = codeForRow;
    return ((CodegenSupport) child).produce(context, this);
  }

  @Override
  public final String doConsume(CodegenContext context, Seq<ExprCode> input, ExprCode row) {
    return requireNonNull(consumer).apply(Scala.list(input));
  }

  @Override
  public final RDD<InternalRow> doExecute() {
    return ((SparkPlan) spark()).execute();
  }

  @Override
  public final Seq<RDD<InternalRow>> inputRDDs() {
    return ((CodegenSupport) child).inputRDDs();
  }

  @Override
  public final AttributeSet usedInputs() {
    return inputSet();
  }

  @Override
  public final Seq<Attribute> output() {
    return spark().output();
  }

  @Override
  public final AttributeSet producedAttributes() {
    return spark().producedAttributes();
  }

  @Override
  public final Partitioning outputPartitioning() {
    return ((SparkPlan) spark()).outputPartitioning();
  }

  @Override
  public final String simpleString(int maxFields) {
    return ((SparkPlan) spark()).simpleString(maxFields).replaceFirst("\\w+", nodeName());
  }

  @Override
  public final String verboseString(int maxFields) {
    return simpleString(maxFields);
  }

  @Override
  public final List<?> fields() {
    return Arrays.asList(grouping, aggregates, aggregateAttributes, results, child);
  }

  @Override
  public final Seq<SparkPlan> children() {
    return Scala.seqOf(child);
  }
}

package dev.skep.operator;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import dev.skep.format.value.ColumnTypes;
import dev.skep.spark.GeneratedCode;
import dev.skep.spark.Scala;
import dev.skep.spark.TextWords;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.apache.commons.collections4.ListUtils;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.MakeDecimal;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateMode;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.Partial$;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import scala.collection.Seq;

/** Generated code for the keys and the running aggregates of a group. */
final class GroupState {
  // More would make one generated method too long for the JIT.
  private static final int MOST_FIELDS = 24;
  private final CodegenContext context;
  private final CodegenSupport plan;
  private final List<Expression> grouping;
  private final List<DeclarativeAggregate> written;
  private final List<DeclarativeAggregate> functions;
  private final List<Attribute> buffer = new ArrayList<>();
  final List<ExprCode> keyFields;
  private final List<ExprCode> bufferFields;

  /** The function makes the variable that holds a value of a type. */
  GroupState(
      CodegenContext context,
      CodegenSupport plan,
      BaseAggregateExec aggregate,
      Function<DataType, ExprCode> variable) {
    this.context = context;
    this.plan = plan;
    this.grouping =
        Scala.list(aggregate.groupingExpressions()).stream()
            .map(Expression.class::cast)
            .collect(toList());
    this.written =
        Scala.list(aggregate.aggregateExpressions()).stream()
            .map(function -> (DeclarativeAggregate) function.aggregateFunction())
            .collect(toList());
    this.functions = written.stream().map(GroupState::unscaled).collect(toList());
    functions.forEach(function -> buffer.addAll(Scala.list(function.aggBufferAttributes())));
    this.keyFields = grouping.stream().map(Expression::dataType).map(variable).collect(toList());
    this.bufferFields = buffer.stream().map(Expression::dataType).map(variable).collect(toList());
  }

  /**
   * Whether the aggregates are first steps that have generated code, and are few enough for one
   * method.
   */
  static boolean covers(BaseAggregateExec aggregate) {
    List<AggregateExpression> functions = Scala.list(aggregate.aggregateExpressions());
    return aggregate.groupingExpressions().nonEmpty()
        && aggregate.requiredChildDistributionExpressions().isEmpty()
        && functions.stream()
            .allMatch(
                function ->
                    function.mode() instanceof Partial$
                        && !function.isDistinct()
                        && function.filter().isEmpty()
                        && function.aggregateFunction() instanceof DeclarativeAggregate)
        && aggregate.resultExpressions().size() <= MOST_FIELDS;
  }

  static Seq<AggregateExpression> inMode(BaseAggregateExec aggregate, AggregateMode mode) {
    return Scala.seq(
        Scala.list(aggregate.aggregateExpressions()).stream()
            .map(
                function ->
                    new AggregateExpression(
                        function.aggregateFunction(),
                        mode,
                        false,
                        function.filter(),
                        function.resultId()))
            .collect(toList()));
  }

  /** The greatest or least of small decimals is that of their digits, which need no object. */
  private static DeclarativeAggregate unscaled(DeclarativeAggregate function) {
    if (!isOnDigits(function)) {
      return function;
    }
    Expression digits = new UnscaledValue(function.children().head());
    return function instanceof Max ? new Max(digits) : new Min(digits);
  }

  private static boolean isOnDigits(DeclarativeAggregate function) {
    return (function instanceof Max || function instanceof Min)
        && ColumnTypes.isSmallDecimal(function.dataType());
  }

  /** The group's results, still to be evaluated. */
  List<ExprCode> results() {
    return asWritten(function -> singletonList(function.evaluateExpression()));
  }

  /** The running values as Spark's next step takes them, still to be evaluated. */
  List<ExprCode> partialResults() {
    return asWritten(function -> Scala.list(function.aggBufferAttributes()));
  }

  private List<ExprCode> asWritten(
      Function<DeclarativeAggregate, List<? extends Expression>> part) {
    List<Expression> values = new ArrayList<>();
    for (int i = 0; i < functions.size(); i++) {
      for (Expression value : part.apply(functions.get(i))) {
        values.add(
            isOnDigits(written.get(i))
                ? scaled(value, (DecimalType) written.get(i).dataType())
                : value);
      }
    }
    return GeneratedCode.over(context, values, buffer, bufferFields);
  }

  private static Expression scaled(Expression digits, DecimalType type) {
    return new MakeDecimal(digits, type.precision(), type.scale(), true);
  }

  /** Adds a method that runs some code and passes a row on, and returns the call to it. */
  String emitMethod(String before, List<ExprCode> row) {
    String name = context.freshName("emitGroup");
    String body =
        String.join(
            "\n",
            plan.metricTerm(context, "numOutputRows") + ".add(1);",
            before,
            plan.evaluateVariables(Scala.seq(row)),
            plan.consume(context, Scala.seq(row), null));
    return context.addNewFunction(
            name,
            "private void " + name + "() throws java.io.IOException {\n" + body + "\n}",
            false)
        + "();";
  }

  /** A row's keys, still to be evaluated. */
  List<ExprCode> keysOf(List<Attribute> columns, List<ExprCode> row) {
    return GeneratedCode.over(context, grouping, columns, row);
  }

  String hasKeys(List<ExprCode> keys) {
    StringJoiner same = new StringJoiner(" && ");
    for (int i = 0; i < keys.size(); i++) {
      String key = keys.get(i).value().code();
      String held = keyFields.get(i).value().code();
      DataType type = grouping.get(i).dataType();
      String equal =
          type instanceof StringType
              ? String.format("%s.equal(%s, %s)", TextWords.class.getName(), key, held)
              : context.genEqual(type, key, held);
      same.add(
          String.format(
              "(%s ? %s : !%2$s && (%s))", keys.get(i).isNull(), keyFields.get(i).isNull(), equal));
    }
    return same.toString();
  }

  /**
   * Starts a group. Unless the condition holds, its keys are used up before the next row and need
   * no copy.
   */
  String start(List<ExprCode> keys, String outlivesRow) {
    return assign(keyFields, grouping, keys, outlivesRow)
        + step(DeclarativeAggregate::initialValues, emptyList(), emptyList());
  }

  String update(List<Attribute> columns, List<ExprCode> row) {
    return step(
        DeclarativeAggregate::updateExpressions,
        ListUtils.union(buffer, columns),
        ListUtils.union(bufferFields, row));
  }

  /** Works out all the new values before it stores any, since each may read the others. */
  private String step(
      Function<DeclarativeAggregate, Seq<Expression>> step,
      List<Attribute> columns,
      List<ExprCode> variables) {
    List<Expression> expressions =
        functions.stream()
            .flatMap(function -> Scala.list(step.apply(function)).stream())
            .collect(toList());
    List<ExprCode> values = GeneratedCode.over(context, expressions, columns, variables);
    return plan.evaluateVariables(Scala.seq(values))
        + "\n"
        + assign(bufferFields, buffer, values, "true");
  }

  private static String assign(
      List<ExprCode> fields,
      List<? extends Expression> types,
      List<ExprCode> values,
      String outlivesRow) {
    StringBuilder code = new StringBuilder();
    for (int i = 0; i < fields.size(); i++) {
      DataType type = types.get(i).dataType();
      String field = fields.get(i).value().code();
      String value = values.get(i).value().code();
      code.append(String.format("%s = %s;%n", fields.get(i).isNull(), values.get(i).isNull()));
      if (CodeGenerator.isPrimitiveType(type)) {
        code.append(String.format("%s = %s;%n", field, value));
      } else {
        // Text and nested values point into a batch that will be overwritten.
        String kept =
            type instanceof DecimalType
                ? value
                : String.format(
                    "%s ? (%s) InternalRow.copyValue(%s) : %3$s",
                    outlivesRow, CodeGenerator.javaType(type), value);
        code.append(
            String.format(
                "if (!%s && %s != %s) {%n%2$s = %s;%n}%n",
                fields.get(i).isNull(), field, value, kept));
      }
    }
    return code.toString();
  }
}

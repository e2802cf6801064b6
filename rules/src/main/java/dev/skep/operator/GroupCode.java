package dev.skep.operator;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.skep.spark.GeneratedCode;
import dev.skep.spark.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.apache.commons.collections4.ListUtils;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprValue;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import scala.collection.Seq;

/** The generated code of a {@link StreamingAggregateExec}. */
final class GroupCode {
  private final CodegenContext context;
  private final StreamingAggregateExec plan;
  private final List<Expression> grouping = new ArrayList<>();
  private final List<DeclarativeAggregate> functions = new ArrayList<>();
  private final List<Attribute> buffer = new ArrayList<>();
  private final List<ExprCode> keyFields;
  private final List<ExprCode> bufferFields;
  private final String inGroup;
  private final String emit;

  GroupCode(CodegenContext context, StreamingAggregateExec plan) {
    this.context = context;
    this.plan = plan;
    Scala.list(plan.grouping).forEach(key -> grouping.add((Expression) key));
    Scala.list(plan.aggregates)
        .forEach(aggregate -> functions.add((DeclarativeAggregate) aggregate.aggregateFunction()));
    functions.forEach(function -> buffer.addAll(Scala.list(function.aggBufferAttributes())));
    this.keyFields = fieldsFor(grouping);
    this.bufferFields = fieldsFor(buffer);
    this.inGroup = context.addMutableState("boolean", "inGroup", name -> "", true, true);
    this.emit = emitFunction();
  }

  private List<ExprCode> fieldsFor(List<? extends Expression> values) {
    return values.stream()
        .map(value -> GeneratedCode.variable(context, value.dataType()))
        .collect(toList());
  }

  private String emitFunction() {
    List<ExprCode> values =
        GeneratedCode.over(
            context,
            functions.stream().map(DeclarativeAggregate::evaluateExpression).collect(toList()),
            buffer,
            bufferFields);
    String evaluation = plan.evaluateVariables(Scala.seq(values));
    List<Attribute> columns =
        Scala.list(plan.grouping).stream()
            .map(NamedExpression::toAttribute)
            .collect(toCollection(ArrayList::new));
    columns.addAll(Scala.list(plan.aggregateAttributes));
    List<Expression> wanted =
        Scala.list(plan.results).stream().map(Expression.class::cast).collect(toList());
    List<ExprCode> results =
        GeneratedCode.over(context, wanted, columns, ListUtils.union(keyFields, values));
    String name = context.freshName("emitGroup");
    return context.addNewFunction(
        name,
        String.format(
            "private void %s() throws java.io.IOException {%n%s.add(1);%n%s%n%s%n%s%n}",
            name,
            plan.metricTerm(context, "numOutputRows"),
            evaluation,
            plan.evaluateVariables(Scala.seq(results)),
            plan.consume(context, Scala.seq(results), null)),
        false);
  }

  /**
   * The input's loop returns early whenever a row is waiting, so its end is the end of the rows.
   */
  String produce(String inputLoop, String stopCheck) {
    return String.format(
        "%s%n%s%nif (%s) {%n%3$s = false;%n%s();%n}%n", inputLoop, stopCheck, inGroup, emit);
  }

  String consume(List<ExprCode> input) {
    List<Attribute> inputColumns = Scala.list(plan.child.output());
    List<ExprCode> keys = GeneratedCode.over(context, grouping, inputColumns, input);
    String keyCode = plan.evaluateVariables(Scala.seq(keys));
    StringJoiner sameGroup = new StringJoiner(" && ").add(inGroup);
    for (int i = 0; i < keys.size(); i++) {
      ExprCode key = keys.get(i);
      ExprCode held = keyFields.get(i);
      String equal =
          context.genEqual(grouping.get(i).dataType(), key.value().code(), held.value().code());
      sameGroup.add(String.format("(%s ? %s : !%2$s && (%s))", key.isNull(), held.isNull(), equal));
    }
    String start =
        assign(keyFields, grouping, keys)
            + update(DeclarativeAggregate::initialValues, emptyList(), emptyList());
    return String.format(
        "%s%nif (!(%s)) {%nif (%s) {%n%s();%n}%n%3$s = true;%n%s}%n%s",
        keyCode,
        sameGroup,
        inGroup,
        emit,
        start,
        update(
            DeclarativeAggregate::updateExpressions,
            ListUtils.union(buffer, inputColumns),
            ListUtils.union(bufferFields, input)));
  }

  /** Works out all the new values before it stores any, since each may read the others. */
  private String update(
      Function<DeclarativeAggregate, Seq<Expression>> step,
      List<Attribute> columns,
      List<ExprCode> variables) {
    List<Expression> expressions =
        functions.stream()
            .flatMap(function -> Scala.list(step.apply(function)).stream())
            .collect(toList());
    List<ExprCode> values = GeneratedCode.over(context, expressions, columns, variables);
    return plan.evaluateVariables(Scala.seq(values)) + "\n" + assign(bufferFields, buffer, values);
  }

  private static String assign(
      List<ExprCode> fields, List<? extends Expression> types, List<ExprCode> values) {
    StringBuilder code = new StringBuilder();
    for (int i = 0; i < fields.size(); i++) {
      DataType type = types.get(i).dataType();
      ExprValue field = fields.get(i).value();
      ExprValue value = values.get(i).value();
      code.append(String.format("%s = %s;%n", fields.get(i).isNull(), values.get(i).isNull()));
      if (CodeGenerator.isPrimitiveType(type) || type instanceof DecimalType) {
        code.append(String.format("%s = %s;%n", field, value));
      } else {
        // Text and nested values point into a batch that will be overwritten.
        code.append(
            String.format(
                "if (!%s && %s != %s) {%n%2$s = (%s) InternalRow.copyValue(%3$s);%n}%n",
                fields.get(i).isNull(), field, value, CodeGenerator.javaType(type)));
      }
    }
    return code.toString();
  }
}

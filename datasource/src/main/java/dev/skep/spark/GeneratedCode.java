package dev.skep.spark;

import static java.util.stream.Collectors.toList;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.EmptyBlock$;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.FalseLiteral$;
import org.apache.spark.sql.catalyst.expressions.codegen.JavaCode;
import org.apache.spark.sql.types.DataType;

/** What a Java expression needs of Spark's code generator. */
public final class GeneratedCode {
  private GeneratedCode() {}

  /** The result of code that declares and sets {@code result.value()}. */
  public static ExprCode neverNull(String code, ExprCode result) {
    return new ExprCode(block(code), FalseLiteral$.MODULE$, result.value());
  }

  /** Adds a field that is set once to the value of a Java expression, and returns its name. */
  public static String field(CodegenContext context, Class<?> type, String value) {
    String typeName = type.getName();
    return context.addMutableState(
        typeName, "state", name -> name + " = (" + typeName + ") " + value + ";", false, true);
  }

  /** A nullable value that lives in fields of the generated class, from one row to the next. */
  public static ExprCode variable(CodegenContext context, DataType type) {
    String isNull = context.addMutableState("boolean", "isNull", name -> "", true, true);
    String value =
        context.addMutableState(CodeGenerator.javaType(type), "value", name -> "", true, true);
    return new ExprCode(
        EmptyBlock$.MODULE$, JavaCode.isNullGlobal(isNull), JavaCode.global(value, type));
  }

  /**
   * The same for many values, which live in arrays. The slot is a field that says which is meant.
   */
  public static ExprCode variable(CodegenContext context, DataType type, int slots, String slot) {
    String javaType = CodeGenerator.javaType(type);
    String isNull =
        context.addMutableState(
            "boolean[]", "isNull", name -> name + " = new boolean[" + slots + "];", true, true);
    String value =
        context.addMutableState(
            javaType + "[]",
            "values",
            name -> name + " = new " + javaType + "[" + slots + "];",
            true,
            true);
    return new ExprCode(
        EmptyBlock$.MODULE$,
        JavaCode.isNullGlobal(isNull + "[" + slot + "]"),
        JavaCode.global(value + "[" + slot + "]", type));
  }

  public static String counter(CodegenContext context, String type, String name) {
    return context.addMutableState(type, name, field -> "", true, true);
  }

  /** Generates expressions over columns whose values are in variables. */
  public static List<ExprCode> over(
      CodegenContext context,
      List<? extends Expression> expressions,
      List<Attribute> columns,
      List<ExprCode> variables) {
    context.INPUT_ROW_$eq(null);
    context.currentVars_$eq(Scala.seq(variables));
    return expressions.stream()
        .map(expression -> Catalyst.bind(expression, columns).genCode(context))
        .collect(toList());
  }

  private static Block block(String code) {
    return new CodeBlock(Scala.seqOf(code), Scala.seqOf());
  }
}

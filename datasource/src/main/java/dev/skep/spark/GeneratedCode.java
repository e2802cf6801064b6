package dev.skep.spark;

import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.FalseLiteral$;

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

  private static Block block(String code) {
    return new CodeBlock(Scala.seqOf(code), Scala.seqOf());
  }
}

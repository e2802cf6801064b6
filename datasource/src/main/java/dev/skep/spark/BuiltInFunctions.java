package dev.skep.spark;

import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import scala.collection.Seq;

/**
 * Adds to the functions that every new session starts with. Spark takes a function from {@code
 * injectFunction} to be temporary, and so refuses it in a permanent view.
 */
public final class BuiltInFunctions {
  private BuiltInFunctions() {}

  /** The builder is given resolved arguments. */
  public static void add(
      String name,
      Class<? extends Expression> type,
      String usage,
      Function<List<Expression>, Expression> builder) {
    FunctionIdentifier identifier = new FunctionIdentifier(name);
    // Spark logs a warning if a second session in this JVM registers the name again.
    if (FunctionRegistry$.MODULE$.builtin().functionExists(identifier)) {
      return;
    }
    ExpressionInfo info =
        new ExpressionInfo(type.getName(), null, name, usage, "", "", "", "", "", "", "built-in");
    FunctionRegistry$.MODULE$
        .builtin()
        .registerFunction(
            identifier, info, (Seq<Expression> arguments) -> builder.apply(Scala.list(arguments)));
  }
}

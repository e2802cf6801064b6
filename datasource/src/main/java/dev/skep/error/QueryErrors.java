package dev.skep.error;

import dev.skep.spark.Scala;
import java.util.HashMap;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.trees.Origin;

/** Errors in a query's TABLESAMPLE clause, and in the syntax of Skep's own statements. */
public final class QueryErrors {
  private QueryErrors() {}

  public static SkepException bucketOutOfRange(int bucket, int count) {
    return SkepException.of(
        "INVALID_SAMPLE",
        "BUCKET %d OUT OF %d: the numerator must not be bigger than the denominator, which must be at least 1.",
        bucket,
        count);
  }

  public static SkepException noReducers(int count) {
    return SkepException.of(
        "INVALID_ARGUMENTS", "The number of reducers is %d, and must be at least 1.", count);
  }

  public static SkepException sampleNeedsKeys(String table) {
    return SkepException.of(
        "SAMPLE_NEEDS_ON",
        "%s is not bucketed, so TABLESAMPLE (BUCKET ...) needs a sampling expression. Add ON a column, or ON rand().",
        table);
  }

  public static SkepException tooManySampleKeys(int found) {
    return SkepException.of(
        "INVALID_SAMPLE",
        "TABLESAMPLE takes at most two expressions after ON, as in Hive, and has %d.",
        found);
  }

  public static SkepException sizeSampleNeedsHiveTable() {
    return SkepException.of(
        "INVALID_SAMPLE",
        "A TABLESAMPLE size in bytes needs a Hive table. Sample by PERCENT, ROWS or BUCKET here.");
  }

  /** In the form of Spark's own, with the line and position. */
  public static ParseException syntax(String sql, Token found, String expected) {
    Origin at =
        new Origin(
            Scala.some(found.getLine()),
            Scala.some(found.getCharPositionInLine()),
            Scala.none(),
            Scala.none(),
            Scala.none(),
            Scala.none(),
            Scala.none());
    Map<String, String> parameters = new HashMap<>();
    parameters.put(
        "error", found.getType() == Token.EOF ? "end of input" : "'" + found.getText() + "'");
    parameters.put("hint", ": expected " + expected);
    return new ParseException(Scala.some(sql), at, at, "PARSE_SYNTAX_ERROR", Scala.map(parameters));
  }
}

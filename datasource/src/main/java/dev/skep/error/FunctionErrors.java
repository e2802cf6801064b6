package dev.skep.error;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** Errors in a call to one of Skep's SQL functions. */
public final class FunctionErrors {
  private FunctionErrors() {}

  public static SkepException noKeys(String function) {
    return SkepException.of(
        "INVALID_ARGUMENTS", "%s needs at least one key, as in %1$s(customer_id).", function);
  }

  public static SkepException invalidBucketArguments(List<Expression> found) {
    return SkepException.of(
        "INVALID_ARGUMENTS",
        "hive_bucket was given (%s), but takes an int hash and a constant int count above 0, "
            + "as in hive_bucket(hive_hash(customer_id), 8).",
        found.stream()
            .map(argument -> argument.sql() + ": " + argument.dataType().simpleString())
            .collect(joining(", ")));
  }
}

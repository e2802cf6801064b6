package dev.skep;

import dev.skep.function.HashFunctions;
import dev.skep.insert.InsertRules;
import dev.skep.read.ReadRules;
import dev.skep.statement.StatementRules;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** Switches Skep on: {@code spark.sql.extensions=dev.skep.SkepExtension}. */
public final class SkepExtension extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    HashFunctions.register();
    // Parsers run last to first: samples are rewritten before any statement is parsed.
    StatementRules.addTo(extensions);
    ReadRules.addTo(extensions);
    InsertRules.addTo(extensions);
    return BoxedUnit.UNIT;
  }
}

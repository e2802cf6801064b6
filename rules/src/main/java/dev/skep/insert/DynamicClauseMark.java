package dev.skep.insert;

import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import org.apache.spark.sql.catalyst.AliasIdentifier;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoStatement;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import scala.Option;

/**
 * Notes on an insert's query that its PARTITION clause names a dynamic column. Spark drops that
 * from a write to a DataSource V2 table before an extension's rule can see it.
 */
public enum DynamicClauseMark {
  ALL_DYNAMIC,
  SOME_STATIC;

  public static LogicalPlan add(InsertIntoStatement insert) {
    Collection<Option<String>> values = Scala.javaMap(insert.partitionSpec()).values();
    if (values.stream().allMatch(Option::isDefined)) {
      return insert;
    }
    DynamicClauseMark mark =
        values.stream().anyMatch(Option::isDefined) ? SOME_STATIC : ALL_DYNAMIC;
    return Catalyst.withChild(
        insert, new SubqueryAlias(new AliasIdentifier(mark.alias()), insert.query()));
  }

  public static Optional<DynamicClauseMark> on(LogicalPlan query) {
    if (query instanceof Project) {
      return on(((Project) query).child());
    }
    return Arrays.stream(values())
        .filter(
            mark ->
                query instanceof SubqueryAlias
                    && ((SubqueryAlias) query).alias().equals(mark.alias()))
        .findFirst();
  }

  private String alias() {
    return "__skep_" + name().toLowerCase(Locale.ROOT);
  }
}

package dev.skep.read;

import dev.skep.error.PartitionErrors;
import dev.skep.format.value.ColumnTypes;
import dev.skep.rule.SkepCommand;
import dev.skep.scan.MetastoreSource;
import dev.skep.scan.TableSource;
import dev.skep.settings.HiveSettings;
import dev.skep.spark.Plans;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.DynamicPruningSubquery;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Hive's refusal to scan a partitioned table that has no partition filter. */
public final class StrictMode {
  private static final ThreadLocal<Boolean> WAIVED = ThreadLocal.withInitial(() -> false);

  private StrictMode() {}

  /** Lets a command scan whole tables. Spark's ANALYZE does, with a query of its own. */
  public static LogicalPlan waivedFor(SparkSession session, LogicalPlan command) {
    if (!isOn(session)) {
      return command;
    }
    return SkepCommand.of(
        command.nodeName(),
        () -> {
          WAIVED.set(true);
          try {
            Plans.run(session, command);
          } finally {
            WAIVED.remove();
          }
        });
  }

  static void check(SparkSession session, TableSource source, List<Expression> filters) {
    if (source instanceof MetastoreSource
        && !source.partitionColumns().isEmpty()
        && !mentionsPartitions(filters, source)
        && isOn(session)
        && !WAIVED.get()) {
      throw PartitionErrors.noPartitionFilter(source.name());
    }
  }

  private static boolean isOn(SparkSession session) {
    return HiveSettings.MAPRED_MODE
        .given(session)
        .map("strict"::equalsIgnoreCase)
        .orElseGet(() -> HiveSettings.REQUIRE_PARTITION_FILTER.in(session));
  }

  /** That is all that Hive asks of a filter. Spark's dynamic pruning does not count. */
  private static boolean mentionsPartitions(List<Expression> filters, TableSource source) {
    return filters.stream()
        .filter(filter -> !(filter instanceof DynamicPruningSubquery))
        .anyMatch(
            filter ->
                filter
                    .references()
                    .exists(
                        column ->
                            ColumnTypes.indexOf(source.partitionColumns(), column.name()) >= 0));
  }
}

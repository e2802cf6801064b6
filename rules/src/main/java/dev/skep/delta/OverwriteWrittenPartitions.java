package dev.skep.delta;

import dev.skep.insert.DynamicClauseMark;
import dev.skep.rule.SkepRule;
import dev.skep.spark.Scala;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OverwriteByExpression;
import org.apache.spark.sql.catalyst.plans.logical.OverwritePartitionsDynamic;

/**
 * Gives Hive's meaning to an INSERT OVERWRITE of a Delta table whose PARTITION clause names a
 * dynamic column: it replaces the partitions that it writes, and not the whole table.
 *
 * <pre>OverwriteByExpression(delta, marked query)  =>  OverwritePartitionsDynamic(delta, query)
 * </pre>
 */
final class OverwriteWrittenPartitions extends SkepRule {
  OverwriteWrittenPartitions(SparkSession session) {
    super(session);
  }

  @Override
  protected LogicalPlan rewrite(LogicalPlan plan) {
    return resolveUp(
        plan,
        node -> {
          if (!(node instanceof OverwriteByExpression)) {
            return node;
          }
          OverwriteByExpression write = (OverwriteByExpression) node;
          return DeltaTable.writtenBy(write).isPresent()
                  && DynamicClauseMark.on(write.query()).isPresent()
              ? new OverwritePartitionsDynamic(
                  write.table(),
                  write.query(),
                  write.writeOptions(),
                  write.isByName(),
                  Scala.none())
              : node;
        });
  }
}

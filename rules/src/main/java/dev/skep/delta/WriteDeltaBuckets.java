package dev.skep.delta;

import dev.skep.bucket.BucketLayout;
import dev.skep.bucket.LayoutProperties;
import dev.skep.insert.DynamicClauseMark;
import dev.skep.insert.PartitionClause;
import dev.skep.metastore.Metastore;
import dev.skep.partition.PartitionSpec;
import dev.skep.rule.SkepCommand;
import dev.skep.rule.SkepRule;
import dev.skep.rule.TableNames;
import dev.skep.spark.Plans;
import dev.skep.spark.Scala;
import dev.skep.write.WriteLimits;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OverwriteByExpression;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.delta.DeltaDynamicPartitionOverwriteCommand;
import org.apache.spark.sql.delta.DeltaOptions;
import org.apache.spark.sql.delta.catalog.DeltaTableV2;
import org.apache.spark.sql.delta.commands.ConvertToDeltaCommand;

/**
 * Holds inserts into Delta tables to Hive's strict mode and limits, once those are set, and places
 * the rows of a bucketed one. It also carries a Hive table's buckets through CONVERT TO DELTA.
 */
final class WriteDeltaBuckets extends SkepRule {
  WriteDeltaBuckets(SparkSession session) {
    super(session);
  }

  @Override
  protected LogicalPlan rewrite(LogicalPlan plan) {
    return resolveUp(
        plan,
        node ->
            node instanceof ConvertToDeltaCommand
                ? convert((ConvertToDeltaCommand) node)
                : node instanceof V2WriteCommand && node.resolved() ? write(node) : node);
  }

  private LogicalPlan write(LogicalPlan node) {
    V2WriteCommand write = (V2WriteCommand) node;
    Optional<DeltaTableV2> written = DeltaTable.writtenBy(write);
    if (!written.isPresent()) {
      return node;
    }
    DeltaTable table =
        new DeltaTable(session, written.get().deltaLog(), written.get().catalogTable());
    DynamicClauseMark.on(write.query())
        .ifPresent(mark -> PartitionClause.checkAllowed(session, mark, "nonstrict"));
    if (!LayoutProperties.read(written.get().properties()).isPresent()
        && !WriteLimits.areGiven(session)) {
      return node;
    }
    Map<String, String> options = Scala.javaMap(written.get().options());
    if (node instanceof AppendData) {
      options.putAll(Scala.javaMap(((AppendData) node).writeOptions()));
    } else if (node instanceof OverwriteByExpression) {
      options.putAll(Scala.javaMap(((OverwriteByExpression) node).writeOptions()));
      options.put(DeltaOptions.PARTITION_OVERWRITE_MODE_OPTION(), "static");
      Expression condition = ((OverwriteByExpression) node).deleteExpr();
      if (!condition.equals(Literal.TrueLiteral())) {
        options.put(DeltaOptions.REPLACE_WHERE_OPTION(), withPlainNames(condition).sql());
      }
    } else if (node instanceof DeltaDynamicPartitionOverwriteCommand) {
      options.putAll(Scala.javaMap(((DeltaDynamicPartitionOverwriteCommand) node).writeOptions()));
      options.put(DeltaOptions.PARTITION_OVERWRITE_MODE_OPTION(), "dynamic");
    } else {
      return node;
    }
    SaveMode mode = node instanceof AppendData ? SaveMode.Append : SaveMode.Overwrite;
    return SkepCommand.of(
            "InsertIntoDelta", () -> new DeltaWrites(table).insert(write.query(), mode, options))
        .showing(write.query());
  }

  private static Expression withPlainNames(Expression condition) {
    return condition.transformUp(
        Scala.rewrite(
            node ->
                node instanceof Attribute
                    ? UnresolvedAttribute.quoted(((Attribute) node).name())
                    : node));
  }

  private LogicalPlan convert(ConvertToDeltaCommand command) {
    List<String> name = Scala.list(command.tableIdentifier().nameParts());
    Optional<BucketLayout> layout =
        TableNames.hiveTable(session, name)
            .flatMap(table -> new Metastore(session).table(table).folder().declaredLayout());
    if (!layout.isPresent()) {
      return command;
    }
    return SkepCommand.of(
        "ConvertBucketedTableToDelta",
        () -> {
          command.run(session);
          DeltaTable table = DeltaTable.find(session, name, TableNames.table(session, name)).get();
          table.setProperties(LayoutProperties.of(layout.get()));
          Plans.run(session, new DeltaBucketStatements(table).check(PartitionSpec.ALL));
        });
  }
}

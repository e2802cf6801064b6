package dev.skep.insert;

import static java.util.stream.Collectors.toList;

import dev.skep.read.HiveRelations;
import dev.skep.rule.SkepCommand;
import dev.skep.rule.SkepRule;
import dev.skep.rule.TableNames;
import dev.skep.spark.Analyzers;
import dev.skep.spark.Scala;
import dev.skep.write.TableDestination;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoDir;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoStatement;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.command.DDLUtils;
import org.apache.spark.sql.execution.datasources.CreateTable;

/**
 * Sends every write to a Hive table through Skep's connector, before Spark's Hive rules claim it.
 *
 * <pre>
 * InsertIntoStatement(HiveTableRelation, q)  =>  AppendData(WriteJob, q converted, placed and sorted)
 * </pre>
 */
public final class WriteThroughConnector extends SkepRule {
  private volatile boolean installed;

  public WriteThroughConnector(SparkSession session) {
    super(session);
  }

  @Override
  protected LogicalPlan rewrite(LogicalPlan plan) {
    if (!installed) {
      installed = true;
      Analyzers.resolveFirstWith(session, new AllowBucketedSave(session));
    }
    return resolveUp(plan, this::redirect);
  }

  private LogicalPlan redirect(LogicalPlan node) {
    if (node instanceof InsertIntoStatement && node.childrenResolved()) {
      InsertIntoStatement insert = (InsertIntoStatement) node;
      return HiveRelations.tableOf(insert.table()).map(table -> insert(insert, table)).orElse(node);
    }
    if (node instanceof InsertIntoDir
        && node.childrenResolved()
        && DDLUtils.isHiveTable(((InsertIntoDir) node).provider())) {
      return DirectoryInsert.plan(session, (InsertIntoDir) node);
    }
    if (node instanceof CreateTable && node.childrenResolved()) {
      return appendByName((CreateTable) node).orElseGet(() -> WriteToNames.resolve(session, node));
    }
    return WriteToNames.resolve(session, node);
  }

  private LogicalPlan insert(InsertIntoStatement statement, CatalogTable table) {
    TableInsert insert = new TableInsert(session, table, statement.partitionSpec());
    if (statement.ifPartitionNotExists() && insert.existingPartition().isPresent()) {
      return SkepCommand.of("KeepExistingPartition", () -> {});
    }
    List<String> names =
        statement.byName()
            ? Scala.list(statement.query().output()).stream().map(Attribute::name).collect(toList())
            : Scala.list(statement.userSpecifiedCols());
    return insert.planStatement(
        statement.query(),
        names,
        statement.overwrite() ? TableDestination.Mode.OVERWRITE : TableDestination.Mode.APPEND);
  }

  /** {@code saveAsTable} in append mode. Spark would have the caller repeat the table's layout. */
  private Optional<LogicalPlan> appendByName(CreateTable create) {

    CatalogTable given = create.tableDesc();
    if (create.mode() != SaveMode.Append || create.query().isEmpty()) {
      return Optional.empty();
    }
    return TableNames.hiveTable(session, Scala.list(given.identifier().nameParts()))
        .filter(
            table -> given.bucketSpec().isEmpty() || given.bucketSpec().equals(table.bucketSpec()))
        .filter(
            table ->
                given.partitionColumnNames().isEmpty()
                    || given.partitionColumnNames().equals(table.partitionColumnNames()))
        .map(
            table ->
                new TableInsert(session, table)
                    .plan(
                        create.query().get(), InsertColumns::byName, TableDestination.Mode.APPEND));
  }
}

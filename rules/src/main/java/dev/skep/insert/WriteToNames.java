package dev.skep.insert;

import static java.util.Collections.singletonList;

import dev.skep.error.WriteErrors;
import dev.skep.format.value.ColumnTypes;
import dev.skep.metastore.HiveTable;
import dev.skep.partition.PartitionSelector;
import dev.skep.partition.PartitionValues;
import dev.skep.rule.TableNames;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Plans;
import dev.skep.spark.Scala;
import dev.skep.write.TableDestination;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.DataFrameWriterV2;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.optimizer.ComputeCurrentTime;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OverwriteByExpression;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.execution.datasources.CreateTable;
import scala.collection.Seq;

/**
 * Makes {@code df.writeTo(hiveTable)} work. Spark refuses it while it looks the table up, before
 * any extension's rule has run. So the parser gives that one caller a name that Spark does not
 * find, and a rule takes over from there.
 */
public final class WriteToNames {
  private static final String MARK = "__skep_write_to";

  private WriteToNames() {}

  public static Seq<String> mark(SparkSession session, Seq<String> name) {
    boolean fromWriteTo =
        Arrays.stream(new Throwable().getStackTrace())
            .limit(8)
            .anyMatch(frame -> frame.getClassName().equals(DataFrameWriterV2.class.getName()));
    if (!fromWriteTo || !TableNames.hiveTable(session, Scala.list(name)).isPresent()) {
      return name;
    }
    return withLast(name, name.last() + MARK);
  }

  static LogicalPlan resolve(SparkSession session, LogicalPlan node) {
    if (node instanceof ResolvedIdentifier
        && ((ResolvedIdentifier) node).identifier().name().endsWith(MARK)) {
      Identifier marked = ((ResolvedIdentifier) node).identifier();
      return new ResolvedIdentifier(
          ((ResolvedIdentifier) node).catalog(),
          Identifier.of(marked.namespace(), StringUtils.removeEnd(marked.name(), MARK)));
    }
    if (node instanceof CreateTable) {
      TableIdentifier created = ((CreateTable) node).tableDesc().identifier();
      if (created.table().endsWith(MARK)) {
        return ExceptionUtils.rethrow(
            new TableAlreadyExistsException(
                created.database().get(), StringUtils.removeEnd(created.table(), MARK)));
      }
    }
    if (!(node instanceof V2WriteCommand)
        || !node.childrenResolved()
        || !(((V2WriteCommand) node).table() instanceof UnresolvedRelation)) {
      return node;
    }
    V2WriteCommand write = (V2WriteCommand) node;
    Seq<String> name = ((UnresolvedRelation) write.table()).multipartIdentifier();
    if (!name.last().endsWith(MARK)) {
      return node;
    }
    return TableNames.hiveTable(
            session, Scala.list(withLast(name, StringUtils.removeEnd(name.last(), MARK))))
        .map(table -> plan(session, write, table))
        .orElse(node);
  }

  private static LogicalPlan plan(SparkSession session, V2WriteCommand write, CatalogTable table) {
    TableInsert insert = new TableInsert(session, table);
    if (write instanceof OverwriteByExpression) {
      insert.alsoReplace(
          selector(session, insert.table(), ((OverwriteByExpression) write).deleteExpr()));
      return insert.plan(
          write.query(),
          InsertColumns::byName,
          insert.table().isPartitioned()
              ? TableDestination.Mode.APPEND
              : TableDestination.Mode.OVERWRITE);
    }
    return insert.plan(
        write.query(),
        InsertColumns::byName,
        write instanceof AppendData
            ? TableDestination.Mode.APPEND
            : TableDestination.Mode.OVERWRITE);
  }

  private static PartitionSelector selector(
      SparkSession session, HiveTable table, Expression condition) {
    boolean onPartitions =
        Scala.list(condition.references().toSeq()).stream()
            .allMatch(column -> ColumnTypes.indexOf(table.partitionColumns(), column.name()) >= 0);
    if (!onPartitions || (!table.isPartitioned() && !condition.equals(Literal.TrueLiteral()))) {
      throw WriteErrors.conditionNotOnPartitions(table.qualifiedName(), condition.sql());
    }
    List<Attribute> columns =
        Scala.list(DataTypeUtils.toAttributes(ColumnTypes.plain(table.partitionColumns())));
    LogicalPlan filter =
        Plans.analyze(
            session,
            new Filter(condition, new LocalRelation(Scala.seq(columns), Scala.seqOf(), false)));
    Expression evaluable =
        ((Filter) ComputeCurrentTime.apply(ReplaceExpressions.apply(filter))).condition();
    return new PartitionSelector(
        new PartitionValues(session, table.partitionColumns()),
        singletonList(Catalyst.bind(evaluable, columns)));
  }

  private static Seq<String> withLast(Seq<String> name, String last) {
    List<String> parts = Scala.list(name);
    parts.set(parts.size() - 1, last);
    return Scala.seq(parts);
  }
}

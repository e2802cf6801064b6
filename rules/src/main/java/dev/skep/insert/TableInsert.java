package dev.skep.insert;

import static java.util.Collections.emptyMap;
import static java.util.Collections.singletonList;

import dev.skep.format.orc.OrcFormat;
import dev.skep.format.parquet.ParquetFormat;
import dev.skep.format.value.ColumnTypes;
import dev.skep.metastore.Folder;
import dev.skep.metastore.HiveTable;
import dev.skep.metastore.Metastore;
import dev.skep.metastore.SupportedTables;
import dev.skep.partition.PartitionSelector;
import dev.skep.settings.HiveSettings;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import dev.skep.write.FileShaping;
import dev.skep.write.Output;
import dev.skep.write.TableDestination;
import dev.skep.write.WriteLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.hive.HiveUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;

/** Plans one insert into a Hive table. */
public final class TableInsert {
  private final SparkSession session;
  private final HiveTable table;
  private final PartitionClause clause;
  private final InsertConstraints constraints;
  private @Nullable PartitionSelector alsoReplaced;

  public TableInsert(
      SparkSession session,
      CatalogTable described,
      scala.collection.Map<String, Option<String>> partitionClause) {
    SupportedTables.refuseTransactional(described);
    this.session = session;
    this.table = new Metastore(session).table(described);
    this.clause =
        new PartitionClause(
            session, table.qualifiedName(), table.partitionColumns(), partitionClause);
    this.constraints = new InsertConstraints(session, table);
  }

  /** An insert with no PARTITION clause. */
  public TableInsert(SparkSession session, CatalogTable described) {
    this(session, described, Scala.map(emptyMap()));
  }

  /** Stock Spark applies Hive's default guards only then, and switching Skep on adds none. */
  private boolean sparkUsesHiveClasses() {
    String format = table.folder().storage().inputFormat();
    SQLConf conf = session.sessionState().conf();
    boolean converted =
        format.equals(ParquetFormat.INPUT_FORMAT)
            ? (Boolean) conf.getConf(HiveUtils.CONVERT_METASTORE_PARQUET())
            : format.equals(OrcFormat.INPUT_FORMAT)
                && (Boolean) conf.getConf(HiveUtils.CONVERT_METASTORE_ORC());
    return !converted || !(Boolean) conf.getConf(HiveUtils.CONVERT_INSERTING_PARTITIONED_TABLE());
  }

  public PartitionClause clause() {
    return clause;
  }

  public HiveTable table() {
    return table;
  }

  /** Also replaces these partitions, whether or not rows go to them. */
  void alsoReplace(PartitionSelector partitions) {
    alsoReplaced = partitions;
  }

  /** The partition that the clause names in full, if it exists. */
  public Optional<Folder> existingPartition() {
    if (!table.isPartitioned() || !clause.dynamicColumns().isEmpty()) {
      return Optional.empty();
    }
    return new Metastore(session)
        .partitionsByValues(table, singletonList(clause.staticValues())).values().stream()
            .findFirst()
            .map(table::folder);
  }

  /** Plans an INSERT statement, which may name the columns that it fills. */
  LogicalPlan planStatement(LogicalPlan query, List<String> names, TableDestination.Mode mode) {
    clause.checkAllowed(
        sparkUsesHiveClasses() ? HiveSettings.DYNAMIC_PARTITION_MODE.defaultText() : "nonstrict");
    if (names.isEmpty()) {
      return plan(query, InsertColumns::byPosition, mode);
    }
    Tuple2<LogicalPlan, List<String>> filled = constraints.withDefaults(session, query, names);
    return plan(filled._1(), columns -> columns.named(filled._2()), mode);
  }

  public LogicalPlan plan(
      LogicalPlan query,
      Function<InsertColumns, List<NamedExpression>> match,
      TableDestination.Mode mode) {
    StructType dynamic = clause.dynamicColumns();
    StructType target = ColumnTypes.concat(table.dataColumns(), dynamic);
    List<NamedExpression> columns =
        new ArrayList<>(
            match.apply(new InsertColumns(session, table.qualifiedName(), target, query)));
    for (int i = table.dataColumns().size(); i < columns.size(); i++) {
      columns.set(i, withOneNull((Alias) columns.get(i)));
    }
    return destination(mode, query)
        .job(dynamic)
        .plan(constraints.enforce(session, new Project(Scala.seq(columns), query)));
  }

  public TableDestination destination(TableDestination.Mode mode, LogicalPlan query) {
    WriteLimits limits =
        sparkUsesHiveClasses()
            ? WriteLimits.withSparkDefaults(session)
            : WriteLimits.given(session);
    TableDestination destination =
        new TableDestination(
            Output.of(session, table.folder()),
            table,
            clause.staticValues(),
            mode,
            limits,
            FileShaping.of(session, query));
    if (alsoReplaced != null) {
      destination.alsoReplace(alsoReplaced);
    }
    return destination;
  }

  /**
   * The empty string shares the NULL partition, so it must sort with NULL or a bucket gets two
   * files.
   */
  private NamedExpression withOneNull(Alias column) {
    if (!(column.dataType() instanceof StringType)) {
      return column;
    }
    Expression isNull =
        new In(
            column.child(),
            Scala.seqOf(
                Catalyst.literal(""),
                Catalyst.literal(HiveSettings.DEFAULT_PARTITION_NAME.in(session))));
    return Catalyst.alias(
        new If(isNull, new Literal(null, DataTypes.StringType), column.child()), column.name());
  }
}

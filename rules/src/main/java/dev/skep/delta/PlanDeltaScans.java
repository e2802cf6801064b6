package dev.skep.delta;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import dev.skep.read.PlanScans;
import dev.skep.scan.FixedSource;
import dev.skep.scan.TableScan;
import dev.skep.scan.TableSource;
import dev.skep.settings.SkepSettings;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.planning.PhysicalOperation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.delta.NoMapping$;
import org.apache.spark.sql.delta.actions.AddFile;
import org.apache.spark.sql.delta.stats.PreparedDeltaFileIndex;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import scala.Option;
import scala.collection.Seq;

/**
 * Reads a bucketed Delta table with the scan that Hive tables have, from the files that Delta has
 * picked. It leaves to Delta the scans that need deletion vectors or column mapping.
 */
final class PlanDeltaScans extends SparkStrategy {
  private final SparkSession session;

  PlanDeltaScans(SparkSession session) {
    this.session = session;
  }

  @Override
  public Seq<SparkPlan> apply(LogicalPlan plan) {
    Option<scala.Tuple3<Seq<NamedExpression>, Seq<Expression>, LogicalPlan>> parts =
        PhysicalOperation.unapply(plan);
    if (parts.isEmpty() || !(parts.get()._3() instanceof LogicalRelation)) {
      return Scala.seqOf();
    }
    LogicalRelation relation = (LogicalRelation) parts.get()._3();
    Optional<PreparedDeltaFileIndex> index =
        DeltaTable.indexOf(relation, PreparedDeltaFileIndex.class);
    if (!index.isPresent()
        || !SkepSettings.ENABLED.in(session)
        || !(index.get().metadata().columnMappingMode() instanceof NoMapping$)) {
      return Scala.seqOf();
    }
    DeltaFiles table = new DeltaFiles(session, index.get().deltaLog(), index.get().metadata());
    List<AddFile> files = Scala.list(index.get().preparedScan().files());
    List<Attribute> output = Scala.list(relation.output());
    List<String> names = output.stream().map(Attribute::name).collect(toList());
    List<String> inTableOrder =
        Arrays.asList(
            ArrayUtils.addAll(
                table.dataColumns().fieldNames(), table.values().columns().fieldNames()));
    if (!table.claim().isPresent()
        || !new HashSet<>(names).equals(new HashSet<>(inTableOrder))
        || files.stream().anyMatch(file -> file.deletionVector() != null)) {
      return Scala.seqOf();
    }
    String name =
        Scala.optional(relation.catalogTable())
            .map(CatalogTable::qualifiedName)
            .orElse(index.get().path().toString());
    TableSource source =
        new FixedSource(
            name,
            table.dataColumns(),
            table.values().columns(),
            files.stream().map(table::scanFile).collect(toList()));
    List<Attribute> columns =
        inTableOrder.stream().map(column -> output.get(names.indexOf(column))).collect(toList());
    TableScan scan =
        new TableScan(
            session, source, DataTypeUtils.fromAttributes(Scala.seq(columns)), emptyList());
    return Scala.seqOf(
        PlanScans.plan(scan, columns, Scala.list(parts.get()._1()), Scala.list(parts.get()._2())));
  }
}

package dev.skep.delta;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import dev.skep.format.value.ColumnTypes;
import dev.skep.read.ScanConditions;
import dev.skep.scan.FixedSource;
import dev.skep.scan.TableScan;
import dev.skep.scan.TableSource;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.commons.collections4.ListUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.delta.NoMapping$;
import org.apache.spark.sql.delta.actions.AddFile;
import org.apache.spark.sql.delta.stats.PreparedDeltaFileIndex;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.StructType;

/**
 * Reads a bucketed Delta table with the scan that Hive tables have, from the files that Delta has
 * picked. It leaves to Delta the scans that need deletion vectors or column mapping.
 */
final class DeltaScans {
  private DeltaScans() {}

  static SparkPlan withBuckets(SparkSession session, FileSourceScanExec delta) {
    if (!(delta.relation().location() instanceof PreparedDeltaFileIndex)) {
      return delta;
    }
    PreparedDeltaFileIndex index = (PreparedDeltaFileIndex) delta.relation().location();
    DeltaFiles table = new DeltaFiles(session, index.deltaLog(), index.metadata());
    List<AddFile> files = Scala.list(index.preparedScan().files());
    List<Attribute> output = Scala.list(delta.output());
    List<String> names = output.stream().map(Attribute::name).collect(toList());
    StructType all = ColumnTypes.concat(table.dataColumns(), table.values().columns());
    if (!table.claim().isPresent()
        || !(index.metadata().columnMappingMode() instanceof NoMapping$)
        || !Arrays.asList(all.fieldNames()).containsAll(names)
        || files.stream().anyMatch(file -> file.deletionVector() != null)) {
      return delta;
    }
    String name =
        Scala.optional(delta.tableIdentifier())
            .map(TableIdentifier::unquotedString)
            .orElse(index.path().toString());
    TableSource source =
        new FixedSource(
            name,
            table.dataColumns(),
            table.values().columns(),
            files.stream().map(table::scanFile).collect(toList()));
    List<Attribute> columns =
        Arrays.stream(all.fields())
            .map(
                field ->
                    names.contains(field.name())
                        ? output.get(names.indexOf(field.name()))
                        : Catalyst.attribute(field.name(), ColumnTypes.plain(field.dataType())))
            .collect(toList());
    ScanConditions conditions =
        new ScanConditions(
            new TableScan(session, source, all, emptyList()),
            columns,
            ListUtils.union(Scala.list(delta.partitionFilters()), Scala.list(delta.dataFilters())));
    // The filter above has the data filters, but Spark has left the partition filters to the scan.
    return Collections.disjoint(conditions.remaining(), Scala.list(delta.partitionFilters()))
        ? conditions.scanOf(output)
        : delta;
  }
}

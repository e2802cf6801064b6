package dev.skep.insert;

import dev.skep.error.PartitionErrors;
import dev.skep.error.WriteErrors;
import dev.skep.partition.PartitionSpec;
import dev.skep.partition.PartitionValues;
import dev.skep.settings.HiveSettings;
import dev.skep.spark.Scala;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** An insert's PARTITION clause, checked against the table and Hive's settings. */
public final class PartitionClause {
  private final SparkSession session;
  private final List<String> staticValues = new ArrayList<>();
  private final StructType dynamicColumns;
  private final boolean written;

  /** A column with no value, or one that the clause leaves out, is dynamic. */
  public PartitionClause(
      SparkSession session,
      String table,
      StructType columns,
      scala.collection.Map<String, Option<String>> clause) {
    this.session = session;
    this.written = clause.nonEmpty();
    Map<Integer, Option<String>> byPosition = new HashMap<>();
    Scala.javaMap(clause)
        .forEach(
            (name, value) -> {
              if (byPosition.put(PartitionSpec.positionOf(name, table, columns), value) != null) {
                throw PartitionErrors.repeatedColumn(name);
              }
            });
    PartitionValues values = new PartitionValues(session, columns);
    for (int i = 0; i < columns.size(); i++) {
      Option<String> value = byPosition.getOrDefault(i, Scala.none());
      if (value.isDefined() && staticValues.size() < i) {
        throw WriteErrors.dynamicBeforeStatic(
            columns.fieldNames()[staticValues.size()], columns.fieldNames()[i]);
      }
      if (value.contains("")) {
        throw PartitionErrors.emptyValue(columns.fieldNames()[i]);
      }
      if (value.isDefined()) {
        staticValues.add(
            value.get() == null ? values.nullName() : values.normalize(i, value.get()));
      }
    }
    this.dynamicColumns =
        new StructType(Arrays.copyOfRange(columns.fields(), staticValues.size(), columns.size()));
  }

  public List<String> staticValues() {
    return staticValues;
  }

  public StructType dynamicColumns() {
    return dynamicColumns;
  }

  /** Refuses dynamic partitions where the settings do; the default mode applies if none is set. */
  public void checkAllowed(String defaultMode) {
    if (!dynamicColumns.isEmpty()) {
      // With no clause at all, an insert passes strict mode.
      checkAllowed(
          session,
          written && staticValues.isEmpty()
              ? DynamicClauseMark.ALL_DYNAMIC
              : DynamicClauseMark.SOME_STATIC,
          defaultMode);
    }
  }

  public static void checkAllowed(
      SparkSession session, DynamicClauseMark clause, String defaultMode) {
    if (!HiveSettings.DYNAMIC_PARTITIONS.in(session)) {
      throw WriteErrors.dynamicPartitionsOff();
    }
    if (clause == DynamicClauseMark.ALL_DYNAMIC
        && HiveSettings.DYNAMIC_PARTITION_MODE
            .given(session)
            .orElse(defaultMode)
            .equalsIgnoreCase("strict")) {
      throw WriteErrors.strictModeNeedsStaticKey();
    }
  }
}

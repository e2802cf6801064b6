package dev.skep.spark;

import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.spark.sql.hive.HiveInspectors;
import org.apache.spark.sql.types.DataType;

/** Spark's translation between Catalyst's values and the objects of Hive's SerDes. */
public final class HiveValues {
  private static final HiveInspectors INSPECTORS = new HiveInspectors() {};

  private HiveValues() {}

  public static UnaryOperator<Object> fromHive(ObjectInspector inspector) {
    return INSPECTORS.unwrapperFor(inspector)::apply;
  }

  public static UnaryOperator<Object> toHive(ObjectInspector inspector, DataType type) {
    return INSPECTORS.wrapperFor(inspector, type)::apply;
  }
}

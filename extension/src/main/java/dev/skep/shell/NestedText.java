package dev.skep.shell;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.skep.format.value.ColumnTypes;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.execution.HiveResult;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Tuple2;

/** Rows with arrays, maps or structs, as Hive prints them. Spark leaves out quotes and escapes. */
final class NestedText {
  private final HiveResult.TimeFormatters times = HiveResult.getTimeFormatters();

  private NestedText() {}

  static List<String> linesOf(SparkPlan plan) {
    NestedText text = new NestedText();
    StructField[] columns = plan.schema().fields();
    return Arrays.stream(plan.executeCollect())
        .map(
            row ->
                IntStream.range(0, columns.length)
                    .mapToObj(i -> text.column(row, i, columns[i].dataType()))
                    .collect(joining("\t")))
        .collect(toList());
  }

  private String column(InternalRow row, int position, DataType type) {
    if (row.isNullAt(position)) {
      return "NULL";
    }
    return ColumnTypes.isNested(type)
        ? json(row, position, type)
        : plain(row.get(position, type), type);
  }

  private String json(SpecializedGetters values, int position, DataType type) {
    if (values.isNullAt(position)) {
      return "null";
    } else if (type instanceof ArrayType) {
      ArrayData items = values.getArray(position);
      return joined(
          "[", items.numElements(), i -> json(items, i, ((ArrayType) type).elementType()), "]");
    } else if (type instanceof MapType) {
      MapData entries = values.getMap(position);
      return joined(
          "{",
          entries.numElements(),
          i ->
              json(entries.keyArray(), i, ((MapType) type).keyType())
                  + ":"
                  + json(entries.valueArray(), i, ((MapType) type).valueType()),
          "}");
    } else if (type instanceof StructType) {
      StructField[] fields = ((StructType) type).fields();
      InternalRow struct = values.getStruct(position, fields.length);
      return joined(
          "{",
          fields.length,
          i ->
              "\""
                  + fields[i].name().toLowerCase(Locale.ROOT)
                  + "\":"
                  + json(struct, i, fields[i].dataType()),
          "}");
    }
    String text = plain(values.get(position, type), type);
    if (type instanceof DecimalType) {
      return new BigDecimal(text).stripTrailingZeros().toPlainString();
    }
    return type instanceof StringType || type instanceof DatetimeType
        ? "\"" + SerDeUtils.escapeString(text) + "\""
        : text;
  }

  private static String joined(String open, int count, IntFunction<String> item, String close) {
    return IntStream.range(0, count).mapToObj(item).collect(joining(",", open, close));
  }

  private String plain(Object value, DataType type) {
    return HiveResult.toHiveString(
        Tuple2.apply(CatalystTypeConverters.convertToScala(value, type), type), false, times);
  }
}

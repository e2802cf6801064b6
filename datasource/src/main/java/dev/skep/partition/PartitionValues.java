package dev.skep.partition;

import static java.util.stream.Collectors.toList;

import dev.skep.error.PartitionErrors;
import dev.skep.format.value.ColumnTypes;
import dev.skep.format.value.TextLengths;
import dev.skep.settings.HiveSettings;
import dev.skep.spark.Scala;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Translates between the text of a partition's values and values in the columns' types. */
public final class PartitionValues implements Serializable {
  private static final long serialVersionUID = 1;

  private final StructType columns;
  private final String nullName;
  private final String zone;

  public PartitionValues(SparkSession session, StructType columns) {
    this.columns = columns;
    this.nullName = HiveSettings.DEFAULT_PARTITION_NAME.in(session);
    this.zone = session.sessionState().conf().sessionLocalTimeZone();
  }

  /** The values in a name such as {@code day=1/hour=07}. */
  public static List<String> inName(String partitionName) {
    return Arrays.stream(StringUtils.split(partitionName, '/'))
        .map(part -> FileUtils.unescapePathName(StringUtils.substringAfter(part, "=")))
        .collect(toList());
  }

  public StructType columns() {
    return columns;
  }

  /** The text that stands for NULL and for the empty string. */
  public String nullName() {
    return nullName;
  }

  public InternalRow parse(List<String> texts) {
    @Nullable Object[] values = new Object[texts.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = parse(i, texts.get(i));
    }
    return new GenericInternalRow(values);
  }

  /** Null for the NULL partition, and for text that is not of the column's type. */
  public @Nullable Object parse(int column, String text) {
    if (text.equals(nullName) || text.equals(ExternalCatalogUtils.DEFAULT_PARTITION_NAME())) {
      return null;
    }
    DataType type = columns.fields()[column].dataType();
    UTF8String value = UTF8String.fromString(text);
    return ColumnTypes.isText(type)
        ? TextLengths.fit(value, type)
        : cast(new Literal(value, DataTypes.StringType), type);
  }

  public String format(int column, @Nullable Object value) {
    DataType type = ColumnTypes.plain(columns.fields()[column].dataType());
    String text =
        value == null ? "" : String.valueOf(cast(new Literal(value, type), DataTypes.StringType));
    return text.isEmpty() ? nullName : text;
  }

  /** The spelling that an insert gives a value that a statement spelt its own way. */
  public String normalize(int column, String text) {
    Object value = parse(column, text);
    StructField field = columns.fields()[column];
    boolean cut =
        value != null
            && !text.trim().equals(value.toString().trim())
            && ColumnTypes.isText(field.dataType());
    if (cut || (value == null && !text.equals(nullName))) {
      throw PartitionErrors.invalidValue(field, text);
    }
    return format(column, value);
  }

  private @Nullable Object cast(Literal value, DataType type) {
    return new Cast(value, type, Scala.some(zone), EvalMode.LEGACY()).eval(null);
  }
}

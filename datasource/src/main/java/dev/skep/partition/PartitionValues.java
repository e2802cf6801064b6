package dev.skep.partition;

import static java.util.Objects.requireNonNull;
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
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VarcharType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Translates between the text of a partition's values and values in the columns' types. */
public final class PartitionValues implements Serializable {
  private static final long serialVersionUID = 1;

  private final StructType columns;
  private final String nullName;
  private final String zone;
  private final boolean queried;

  public PartitionValues(SparkSession session, StructType columns) {
    this(session, columns, false);
  }

  private PartitionValues(SparkSession session, StructType columns, boolean queried) {
    this.columns = columns;
    this.nullName = HiveSettings.DEFAULT_PARTITION_NAME.in(session);
    this.zone = session.sessionState().conf().sessionLocalTimeZone();
    this.queried = queried;
  }

  /** The values that a query on a Hive table gets, where {@link NullPartition} applies. */
  public static PartitionValues asQueried(SparkSession session, StructType columns) {
    return new PartitionValues(session, columns, true);
  }

  /**
   * Whether the column's NULL partition has its name for a value. A varchar must have room for
   * that.
   */
  boolean showsNullName(int column) {
    DataType type = columns.fields()[column].dataType();
    return queried
        && (type instanceof StringType
            || (type instanceof VarcharType
                && nullNames().stream()
                    .allMatch(name -> name.length() <= ((VarcharType) type).length())));
  }

  /** Partitions from before the setting was changed have Hive's usual name. */
  List<String> nullNames() {
    return Arrays.asList(nullName, ExternalCatalogUtils.DEFAULT_PARTITION_NAME());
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
    if (nullNames().contains(text) && !showsNullName(column)) {
      return null;
    }
    DataType type = columns.fields()[column].dataType();
    UTF8String value = UTF8String.fromString(text);
    return ColumnTypes.isText(type)
        ? TextLengths.fit(value, type)
        : cast(new Literal(value, DataTypes.StringType), type);
  }

  /**
   * The text for a row's value. Hive takes the padding off a char here, but not in a PARTITION
   * clause.
   */
  public String format(int column, @Nullable Object value) {
    boolean padded = value != null && columns.fields()[column].dataType() instanceof CharType;
    return spell(column, padded ? ((UTF8String) requireNonNull(value)).trimRight() : value);
  }

  private String spell(int column, @Nullable Object value) {
    if (value instanceof Decimal) {
      return ((Decimal) value).toJavaBigDecimal().stripTrailingZeros().toPlainString();
    }
    DataType type = ColumnTypes.plain(columns.fields()[column].dataType());
    String text =
        value == null ? "" : String.valueOf(cast(new Literal(value, type), DataTypes.StringType));
    return text.isEmpty() ? nullName : text;
  }

  /** The spelling that an insert gives a value that a statement spelt its own way. */
  public String normalize(int column, String text) {
    if (nullNames().contains(text)) {
      return text;
    }
    Object value = parse(column, text);
    StructField field = columns.fields()[column];
    boolean cut =
        value != null
            && !text.trim().equals(value.toString().trim())
            && ColumnTypes.isText(field.dataType());
    if (cut || value == null) {
      throw PartitionErrors.invalidValue(field, text);
    }
    return spell(column, value);
  }

  private @Nullable Object cast(Literal value, DataType type) {
    return new Cast(value, type, Scala.some(zone), EvalMode.LEGACY()).eval(null);
  }
}

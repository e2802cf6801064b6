package dev.skep.format.value;

import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Converts whole rows for a writer, whose file wants other types or another time zone. */
public final class RowConverter {
  private final DataType[] types;
  private final Conversion[] conversions;
  private final @Nullable Object[] values;
  private final InternalRow converted;
  private final boolean needed;

  /** Columns match by position. */
  public RowConverter(StructType from, StructType to, StoredTime time) {
    this.types = new DataType[to.size()];
    this.conversions = new Conversion[to.size()];
    this.values = new Object[to.size()];
    this.converted = new GenericInternalRow(values);
    for (int i = 0; i < types.length; i++) {
      StructField field = from.fields()[i];
      types[i] = ColumnTypes.plain(field.dataType());
      conversions[i] =
          new Conversions(time)
              .of(field.name(), types[i], ColumnTypes.plain(to.fields()[i].dataType()));
    }
    this.needed = Arrays.stream(conversions).anyMatch(step -> step != Conversion.NONE);
  }

  /** The result is valid until the next call. */
  public InternalRow convert(InternalRow row) {
    if (!needed) {
      return row;
    }
    for (int i = 0; i < values.length; i++) {
      values[i] = conversions[i].orNull(Conversions.valueAt(row, i, types[i]));
    }
    return converted;
  }
}

package dev.skep.format.value;

import dev.skep.error.FileErrors;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.VarcharType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Converts Catalyst values from the type that a file has to the type that the table declares.
 * Struct fields match by name, and a value that does not fit becomes NULL, as in Hive.
 */
public final class Conversions {
  private final StoredTime time;

  public Conversions(StoredTime time) {
    this.time = time;
  }

  /** Gives {@link Conversion#NONE} where the values need no change. */
  public Conversion of(String column, DataType from, DataType to) {
    if (from instanceof NullType || to instanceof NullType) {
      return value -> null;
    }
    if (from instanceof StructType && to instanceof StructType) {
      return struct(column, (StructType) from, (StructType) to);
    }
    if (from instanceof ArrayType && to instanceof ArrayType) {
      return elements(column, ((ArrayType) from).elementType(), ((ArrayType) to).elementType());
    }
    if (from instanceof MapType && to instanceof MapType) {
      return map(column, (MapType) from, (MapType) to);
    }
    if (from instanceof TimestampType && to instanceof TimestampType && time.changesTimestamps()) {
      return micros -> time.convert((Long) micros);
    }
    // A reader that reports the very varchar type has cut the text already.
    return from instanceof VarcharType && from.equals(to)
        ? Conversion.NONE
        : cast(column, from, to).then(TextLengths.enforcing(to));
  }

  private Conversion cast(String column, DataType stored, DataType declared) {
    DataType from = ColumnTypes.plain(stored);
    DataType to = ColumnTypes.plain(declared);
    if (from.equals(to)) {
      return stored instanceof CharType && !stored.equals(declared)
          ? text -> ((UTF8String) text).trimRight()
          : Conversion.NONE;
    }
    StoredTime session = StoredTime.wallClocks(time.sessionZone());
    if (from instanceof StringType && to instanceof DateType) {
      return text -> TimeText.parseDate(text.toString());
    }
    if (from instanceof StringType && to instanceof TimestampType) {
      Conversion parse = text -> TimeText.parseTimestamp(text.toString());
      return parse.then(wallClock -> session.convert((Long) wallClock));
    }
    if (from instanceof DateType && to instanceof StringType) {
      return days -> UTF8String.fromString(TimeText.formatDate((Integer) days));
    }
    if (from instanceof TimestampType && to instanceof StringType) {
      return micros ->
          UTF8String.fromString(TimeText.formatTimestamp(session.convertBack((Long) micros)));
    }
    if (ColumnTypes.isNested(from) || !Cast.canCast(from, to)) {
      throw FileErrors.incompatibleColumn(column, stored, declared);
    }
    if (from instanceof BooleanType && to instanceof StringType) {
      return flag -> UTF8String.fromString((Boolean) flag ? "TRUE" : "FALSE");
    }
    // Hive's '1.5' is the int 1, as in Spark's legacy cast, but a number too large is NULL.
    boolean checked = from instanceof NumericType && to instanceof NumericType;
    Cast cast =
        new Cast(
            new BoundReference(0, from, false),
            to,
            Scala.some(time.sessionZone().getId()),
            checked ? EvalMode.TRY() : EvalMode.LEGACY());
    Object[] input = new Object[1];
    InternalRow row = new GenericInternalRow(input);
    return value -> {
      input[0] = value;
      return cast.eval(row);
    };
  }

  private Conversion struct(String column, StructType from, StructType to) {
    StructField[] stored = from.fields();
    int[] positions = new int[to.size()];
    Conversion[] fields = new Conversion[to.size()];
    boolean same = from.size() == to.size();
    for (int i = 0; i < fields.length; i++) {
      StructField field = to.fields()[i];
      positions[i] = ColumnTypes.indexOf(from, field.name());
      DataType type = positions[i] < 0 ? DataTypes.NullType : stored[positions[i]].dataType();
      fields[i] = of(column + "." + field.name(), type, field.dataType());
      same &= positions[i] == i && fields[i] == Conversion.NONE;
    }
    if (same) {
      return Conversion.NONE;
    }
    DataType[] types =
        Arrays.stream(stored)
            .map(field -> ColumnTypes.plain(field.dataType()))
            .toArray(DataType[]::new);
    return value -> {
      @Nullable Object[] values = new Object[fields.length];
      for (int i = 0; i < values.length; i++) {
        int position = positions[i];
        if (position >= 0) {
          values[i] = fields[i].orNull(valueAt((InternalRow) value, position, types[position]));
        }
      }
      return new GenericInternalRow(values);
    };
  }

  private Conversion elements(String column, DataType from, DataType to) {
    Conversion element = of(column, from, to);
    if (element == Conversion.NONE) {
      return element;
    }
    DataType type = ColumnTypes.plain(from);
    return value -> {
      ArrayData array = (ArrayData) value;
      @Nullable Object[] values = new Object[array.numElements()];
      for (int i = 0; i < values.length; i++) {
        values[i] = element.orNull(valueAt(array, i, type));
      }
      return new GenericArrayData(values);
    };
  }

  private Conversion map(String column, MapType from, MapType to) {
    Conversion keys = elements(column, from.keyType(), to.keyType());
    Conversion values = elements(column, from.valueType(), to.valueType());
    if (keys == Conversion.NONE && values == Conversion.NONE) {
      return Conversion.NONE;
    }
    return value -> {
      MapData map = (MapData) value;
      return mapOf(
          (ArrayData) Objects.requireNonNull(keys.apply(map.keyArray())),
          (ArrayData) Objects.requireNonNull(values.apply(map.valueArray())),
          (MapType) ColumnTypes.plain(to));
    };
  }

  /** Like Hive, keeps the first of equal keys and drops a NULL key, which Spark cannot hold. */
  private static MapData mapOf(ArrayData keys, ArrayData values, MapType type) {
    Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
    for (int i = 0; i < keys.numElements(); i++) {
      Object key = valueAt(keys, i, type.keyType());
      if (key != null && !entries.containsKey(key)) {
        entries.put(key, valueAt(values, i, type.valueType()));
      }
    }
    return new ArrayBasedMapData(
        new GenericArrayData(entries.keySet().toArray()),
        new GenericArrayData(entries.values().toArray()));
  }

  /** A field or element. Spark's columnar rows do not check for NULL themselves. */
  public static @Nullable Object valueAt(SpecializedGetters values, int index, DataType type) {
    return values.isNullAt(index) ? null : values.get(index, type);
  }
}

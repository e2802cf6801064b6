package dev.skep.format.value;

import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VarcharType;

/** Questions about Hive's column types, as Spark's classes hold them. */
public final class ColumnTypes {
  private ColumnTypes() {}

  /** The type that Spark computes with: char and varchar become string. */
  public static DataType plain(DataType type) {
    return CharVarcharUtils.replaceCharVarcharWithString(type).asNullable();
  }

  public static StructType plain(StructType columns) {
    return (StructType) plain((DataType) columns);
  }

  public static StructType concat(StructType first, StructType second) {
    return new StructType(ArrayUtils.addAll(first.fields(), second.fields()));
  }

  public static DataType parse(String hiveType) {
    return CatalystSqlParser$.MODULE$.parseDataType(hiveType);
  }

  public static boolean isText(DataType type) {
    return type instanceof StringType || type instanceof CharType || type instanceof VarcharType;
  }

  public static boolean isNested(DataType type) {
    return type instanceof StructType || type instanceof ArrayType || type instanceof MapType;
  }

  /** Whether the type is a decimal whose unscaled values fit a long. */
  public static boolean isSmallDecimal(DataType type) {
    return type instanceof DecimalType
        && ((DecimalType) type).precision() <= Decimal.MAX_LONG_DIGITS();
  }

  /** The unscaled value of a small decimal that is not NULL. An UnsafeRow holds just that. */
  public static long unscaled(InternalRow row, int column, DecimalType type) {
    return row instanceof UnsafeRow
        ? row.getLong(column)
        : row.getDecimal(column, type.precision(), type.scale()).toUnscaledLong();
  }

  /** The position of a field, or -1. Case counts only between names that differ in nothing else. */
  public static int indexOf(StructType struct, String name) {
    return indexOf(Arrays.asList(struct.fieldNames()), name);
  }

  /** A field that is known to be there. */
  public static StructField fieldNamed(StructType struct, String name) {
    return struct.fields()[indexOf(struct, name)];
  }

  public static int indexOf(List<String> names, String name) {
    int index = names.indexOf(name);
    for (int i = 0; index < 0 && i < names.size(); i++) {
      if (names.get(i).equalsIgnoreCase(name)) {
        index = i;
      }
    }
    return index;
  }

  /** The type with every type inside it that is not nested replaced. */
  public static DataType replaceLeaves(DataType type, UnaryOperator<DataType> replacement) {
    if (type instanceof ArrayType) {
      return DataTypes.createArrayType(
          replaceLeaves(((ArrayType) type).elementType(), replacement));
    }
    if (type instanceof MapType) {
      MapType map = (MapType) type;
      return DataTypes.createMapType(
          replaceLeaves(map.keyType(), replacement), replaceLeaves(map.valueType(), replacement));
    }
    if (type instanceof StructType) {
      StructType struct = new StructType();
      for (StructField field : ((StructType) type).fields()) {
        struct = struct.add(field.name(), replaceLeaves(field.dataType(), replacement));
      }
      return struct;
    }
    return replacement.apply(type);
  }

  /** Whether the type, or any type inside it, passes the test. */
  public static boolean contains(DataType type, Predicate<DataType> test) {
    return type.existsRecursively(inner -> test.test(inner));
  }

  /** The stored type without the struct fields that are not wanted, and with its leaves chosen. */
  public static DataType narrowed(DataType stored, DataType wanted, BinaryOperator<DataType> leaf) {
    if (stored instanceof ArrayType && wanted instanceof ArrayType) {
      return DataTypes.createArrayType(
          narrowed(((ArrayType) stored).elementType(), ((ArrayType) wanted).elementType(), leaf));
    }
    if (stored instanceof MapType && wanted instanceof MapType) {
      return DataTypes.createMapType(
          narrowed(((MapType) stored).keyType(), ((MapType) wanted).keyType(), leaf),
          narrowed(((MapType) stored).valueType(), ((MapType) wanted).valueType(), leaf));
    }
    if (!(stored instanceof StructType && wanted instanceof StructType)) {
      return leaf.apply(stored, wanted);
    }
    StructType kept = new StructType();
    for (StructField field : ((StructType) wanted).fields()) {
      int position = indexOf((StructType) stored, field.name());
      if (position >= 0) {
        StructField found = ((StructType) stored).fields()[position];
        kept = kept.add(found.name(), narrowed(found.dataType(), field.dataType(), leaf));
      }
    }
    // Some field must be read to tell a NULL struct from a struct of NULLs.
    return kept.isEmpty() ? stored : kept;
  }

  /** The stored type with the names that the table gives to the struct fields in those places. */
  public static DataType namedByPosition(DataType stored, DataType declared) {
    if (stored instanceof ArrayType && declared instanceof ArrayType) {
      return DataTypes.createArrayType(
          namedByPosition(
              ((ArrayType) stored).elementType(), ((ArrayType) declared).elementType()));
    }
    if (stored instanceof MapType && declared instanceof MapType) {
      return DataTypes.createMapType(
          namedByPosition(((MapType) stored).keyType(), ((MapType) declared).keyType()),
          namedByPosition(((MapType) stored).valueType(), ((MapType) declared).valueType()));
    }
    if (!(stored instanceof StructType && declared instanceof StructType)) {
      return stored;
    }
    StructField[] fields = ((StructType) stored).fields().clone();
    StructField[] names = ((StructType) declared).fields();
    for (int i = 0; i < fields.length; i++) {
      fields[i] =
          i < names.length
              ? field(names[i].name(), namedByPosition(fields[i].dataType(), names[i].dataType()))
              : field("_dropped" + i, fields[i].dataType());
    }
    return new StructType(fields);
  }

  public static StructField field(String name, DataType type) {
    return DataTypes.createStructField(name, type, true);
  }
}

package dev.skep.format.parquet;

import dev.skep.format.value.ColumnTypes;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/** How one of Parquet's flat types is laid out when it is not in a dictionary. */
enum FlatType {
  BOOLEAN,
  INT,
  LONG,
  FLOAT,
  DOUBLE,
  /** Big-endian, in as few bytes as the precision needs. */
  FIXED_DECIMAL,
  /** Nanoseconds of the day, then the Julian day. */
  INT96_TIMESTAMP,
  /** A length, then the bytes. */
  BYTES;

  static final int JULIAN_DAY_OF_1970 = 2_440_588;

  /** The schema has the types' columns, in order. */
  static boolean coversAll(MessageType schema, StructType types) {
    return IntStream.range(0, types.size())
        .allMatch(i -> of(schema.getType(i), types.fields()[i].dataType()).isPresent());
  }

  /** Empty unless the column's values are, with no conversion, those of the Spark type. */
  static Optional<FlatType> of(Type column, DataType type) {
    LogicalTypeAnnotation logical = column.getLogicalTypeAnnotation();
    boolean unsigned =
        logical instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation
            && !((LogicalTypeAnnotation.IntLogicalTypeAnnotation) logical).isSigned();
    if (!column.isPrimitive() || column.isRepetition(Type.Repetition.REPEATED) || unsigned) {
      return Optional.empty();
    }
    boolean whole =
        type instanceof IntegralType
            || type instanceof DateType
            || ColumnTypes.isSmallDecimal(type);
    switch (column.asPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN:
        return Optional.of(BOOLEAN);
      case INT32:
        return Optional.of(INT).filter(flat -> whole);
      case INT64:
        return Optional.of(LONG).filter(flat -> whole);
      case FLOAT:
        return Optional.of(FLOAT);
      case DOUBLE:
        return Optional.of(DOUBLE);
      case INT96:
        return Optional.of(INT96_TIMESTAMP);
      case FIXED_LEN_BYTE_ARRAY:
        return Optional.of(FIXED_DECIMAL)
            .filter(
                flat ->
                    ColumnTypes.isSmallDecimal(type)
                        && column.asPrimitiveType().getTypeLength() <= Long.BYTES);
      default:
        return Optional.of(BYTES)
            .filter(flat -> type instanceof StringType || type instanceof BinaryType);
    }
  }
}

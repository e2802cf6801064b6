package dev.skep.sort;

import dev.skep.format.value.ColumnTypes;
import java.io.Serializable;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.unsafe.types.UTF8String;

/** One column of a sort, read as 64-bit words whose unsigned order is the column's order. */
final class SortKey implements Serializable {
  private static final long serialVersionUID = 1;
  // The eighth byte of a string's word says how much of the string is left.
  private static final int TEXT_BYTES = 7;

  private enum Kind {
    BYTE,
    SHORT,
    INT,
    LONG,
    TEXT
  }

  private final int column;
  private final Kind kind;
  private final long flip;
  final boolean nullsFirst;

  private SortKey(int column, Kind kind, SortOrder order) {
    this.column = column;
    this.kind = kind;
    this.flip = (order.isAscending() ? 0 : -1L) ^ (kind == Kind.TEXT ? 0 : Long.MIN_VALUE);
    this.nullsFirst = order.nullOrdering() instanceof NullsFirst$;
  }

  /** Empty unless the order is on a column, by position, of a type that has such words. */
  static Optional<SortKey> of(SortOrder order) {
    DataType type = order.dataType();
    Kind kind = null;
    if (type instanceof ByteType || type instanceof BooleanType) {
      kind = Kind.BYTE;
    } else if (type instanceof ShortType) {
      kind = Kind.SHORT;
    } else if (type instanceof IntegerType || type instanceof DateType) {
      kind = Kind.INT;
    } else if (type instanceof LongType
        || type instanceof TimestampType
        || ColumnTypes.isSmallDecimal(type)) {
      kind = Kind.LONG;
    } else if (type instanceof StringType) {
      kind = Kind.TEXT;
    }
    return kind != null && order.child() instanceof BoundReference
        ? Optional.of(new SortKey(((BoundReference) order.child()).ordinal(), kind, order))
        : Optional.empty();
  }

  boolean isNull(UnsafeRow row) {
    return row.isNullAt(column);
  }

  /** Only a string has words beyond depth 0. */
  long word(UnsafeRow row, int depth) {
    switch (kind) {
      case BYTE:
        return row.getByte(column) ^ flip;
      case SHORT:
        return row.getShort(column) ^ flip;
      case INT:
        return row.getInt(column) ^ flip;
      case LONG:
        return row.getLong(column) ^ flip;
      default:
        UTF8String text = row.getUTF8String(column);
        int left = text.numBytes() - depth * TEXT_BYTES;
        long bytes =
            UTF8String.fromAddress(
                    text.getBaseObject(),
                    text.getBaseOffset() + (long) depth * TEXT_BYTES,
                    Math.min(left, TEXT_BYTES))
                .getPrefix();
        return (bytes | Math.min(left, TEXT_BYTES + 1)) ^ flip;
    }
  }

  /** Whether values with this word may still differ at the next depth. */
  boolean continuesAfter(long word) {
    return kind == Kind.TEXT && ((word ^ flip) & 0xff) > TEXT_BYTES;
  }
}

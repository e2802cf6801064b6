package dev.skep.format.value;

import java.util.Arrays;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A column of values that are not nested, over arrays that its reader fills. */
public abstract class FlatVector extends ColumnVector {
  final long[] values;
  private final boolean[] nulls;
  private boolean hasNull;
  private int size;

  protected FlatVector(DataType type, int capacity) {
    super(ColumnTypes.plain(type));
    this.values = new long[capacity];
    this.nulls = new boolean[capacity];
  }

  /** One long for each row, for the reader to fill. That of a NULL row is arbitrary. */
  public final long[] values() {
    return values;
  }

  /** Starts a batch in which no row is NULL yet. */
  public final void reset(int rows) {
    if (hasNull) {
      Arrays.fill(nulls, 0, size, false);
      hasNull = false;
    }
    size = rows;
  }

  public final void setNull(int row) {
    nulls[row] = true;
    hasNull = true;
  }

  @Override
  public final boolean hasNull() {
    return hasNull;
  }

  @Override
  public final int numNulls() {
    int count = 0;
    for (int row = 0; hasNull && row < size; row++) {
      count += nulls[row] ? 1 : 0;
    }
    return count;
  }

  @Override
  public final boolean isNullAt(int row) {
    return hasNull && nulls[row];
  }

  @Override
  public void close() {}

  @Override
  public boolean getBoolean(int row) {
    throw wrongType();
  }

  @Override
  public byte getByte(int row) {
    throw wrongType();
  }

  @Override
  public short getShort(int row) {
    throw wrongType();
  }

  @Override
  public int getInt(int row) {
    throw wrongType();
  }

  @Override
  public long getLong(int row) {
    throw wrongType();
  }

  @Override
  public float getFloat(int row) {
    throw wrongType();
  }

  @Override
  public double getDouble(int row) {
    throw wrongType();
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    throw wrongType();
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    throw wrongType();
  }

  @Override
  public final ColumnarArray getArray(int row) {
    throw wrongType();
  }

  @Override
  public final ColumnarMap getMap(int row) {
    throw wrongType();
  }

  @Override
  public final ColumnVector getChild(int ordinal) {
    throw wrongType();
  }

  protected final IllegalStateException wrongType() {
    return new IllegalStateException("This column holds " + type.catalogString());
  }
}

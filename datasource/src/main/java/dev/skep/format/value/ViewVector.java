package dev.skep.format.value;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A column whose values lie in other columns. It copies nothing. */
public abstract class ViewVector extends ColumnVector {
  protected ViewVector(DataType type) {
    super(type);
  }

  /** The column that holds a row's value. */
  protected abstract ColumnVector source(int row);

  /** The row's place in its source. */
  protected int place(int row) {
    return row;
  }

  @Override
  public void close() {}

  @Override
  public boolean hasNull() {
    return true;
  }

  @Override
  public int numNulls() {
    throw new UnsupportedOperationException("A view does not know its length");
  }

  @Override
  public boolean isNullAt(int row) {
    return source(row).isNullAt(place(row));
  }

  @Override
  public boolean getBoolean(int row) {
    return source(row).getBoolean(place(row));
  }

  @Override
  public byte getByte(int row) {
    return source(row).getByte(place(row));
  }

  @Override
  public short getShort(int row) {
    return source(row).getShort(place(row));
  }

  @Override
  public int getInt(int row) {
    return source(row).getInt(place(row));
  }

  @Override
  public long getLong(int row) {
    return source(row).getLong(place(row));
  }

  @Override
  public float getFloat(int row) {
    return source(row).getFloat(place(row));
  }

  @Override
  public double getDouble(int row) {
    return source(row).getDouble(place(row));
  }

  @Override
  public ColumnarArray getArray(int row) {
    return source(row).getArray(place(row));
  }

  @Override
  public ColumnarMap getMap(int row) {
    return source(row).getMap(place(row));
  }

  @Override
  public Decimal getDecimal(int row, int precision, int scale) {
    return source(row).getDecimal(place(row), precision, scale);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    return source(row).getUTF8String(place(row));
  }

  @Override
  public byte[] getBinary(int row) {
    return source(row).getBinary(place(row));
  }

  @Override
  public ColumnVector getChild(int field) {
    ViewVector struct = this;
    return new ViewVector(((StructType) type).fields()[field].dataType()) {
      @Override
      protected ColumnVector source(int row) {
        return struct.source(row).getChild(field);
      }

      @Override
      protected int place(int row) {
        return struct.place(row);
      }
    };
  }
}

package dev.skep.format.value;

import java.util.Arrays;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Text or binary values, as slices of a buffer that the reader owns. */
public final class SliceVector extends FlatVector {
  private final DataType declared;
  private final boolean limited;
  private byte[] buffer = new byte[0];

  /** Text is given out cut and padded to the type. */
  public SliceVector(DataType type, int capacity) {
    super(type, capacity);
    this.declared = type;
    this.limited = TextLengths.isLimited(type);
  }

  /** What {@link #values} holds for a row. */
  public static long slice(int start, int length) {
    return (long) start << Integer.SIZE | length;
  }

  public void setBuffer(byte[] bytes) {
    buffer = bytes;
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    if (isNullAt(row)) {
      return null;
    }
    UTF8String text =
        UTF8String.fromBytes(buffer, (int) (values[row] >>> Integer.SIZE), (int) values[row]);
    return limited ? TextLengths.fit(text, declared) : text;
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    int start = (int) (values[row] >>> Integer.SIZE);
    return isNullAt(row) ? null : Arrays.copyOfRange(buffer, start, start + (int) values[row]);
  }

  @Override
  public Decimal getDecimal(int row, int precision, int scale) {
    throw wrongType();
  }
}

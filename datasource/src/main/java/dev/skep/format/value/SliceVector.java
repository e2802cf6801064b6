package dev.skep.format.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Text, binary values or large unscaled decimals, as slices of a buffer that the reader owns. */
public final class SliceVector extends FlatVector {
  private final DataType declared;
  private final boolean limited;
  private final int[] starts;
  private final int[] lengths;
  private byte[] buffer = new byte[0];

  /** Text is given out cut and padded to the type. */
  public SliceVector(DataType type, int capacity) {
    super(type, capacity);
    this.declared = type;
    this.limited = TextLengths.isLimited(type);
    this.starts = new int[capacity];
    this.lengths = new int[capacity];
  }

  public void setBuffer(byte[] bytes) {
    buffer = bytes;
  }

  public void set(int row, int start, int length) {
    starts[row] = start;
    lengths[row] = length;
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    if (isNullAt(row)) {
      return null;
    }
    UTF8String text = UTF8String.fromBytes(buffer, starts[row], lengths[row]);
    return limited ? TextLengths.fit(text, declared) : text;
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    return isNullAt(row) ? null : copy(row);
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    return isNullAt(row)
        ? null
        : Decimal.apply(new BigDecimal(new BigInteger(copy(row)), scale), precision, scale);
  }

  private byte[] copy(int row) {
    return Arrays.copyOfRange(buffer, starts[row], starts[row] + lengths[row]);
  }
}

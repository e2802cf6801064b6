package dev.skep.spark;

import java.nio.ByteOrder;
import org.apache.spark.unsafe.Platform;

/**
 * Words of memory whose first byte is in the lowest bits, on any processor. Nothing checks the
 * bounds.
 */
public final class LittleEndian {
  private static final boolean NATIVE = ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN);

  private LittleEndian() {}

  public static long get(Object base, long offset) {
    long word = Platform.getLong(base, offset);
    return NATIVE ? word : Long.reverseBytes(word);
  }

  public static void put(Object base, long offset, long word) {
    Platform.putLong(base, offset, NATIVE ? word : Long.reverseBytes(word));
  }
}

package dev.skep.spark;

import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Hashes, compares and copies short strings a word at a time, where Spark's own methods go byte by
 * byte.
 */
public final class TextWords {

  private TextWords() {}

  public static boolean equal(UTF8String one, UTF8String other) {
    int length = one.numBytes();
    if (length != other.numBytes() || head(one) != head(other)) {
      return false;
    }
    for (int at = Long.BYTES; at < length; at += Long.BYTES) {
      if (word(one, at) != word(other, at)) {
        return false;
      }
    }
    return true;
  }

  /** Not yet spread over its bits. */
  public static long hash(UTF8String text) {
    long hash = head(text) + text.numBytes();
    for (int at = Long.BYTES; at < text.numBytes(); at += Long.BYTES) {
      hash = Long.rotateLeft(hash * 0x9e3779b97f4a7c15L, 29) + word(text, at);
    }
    return hash;
  }

  /** The array must have a word to spare after the text, which may be overwritten. */
  public static void copy(UTF8String text, byte[] to, int position) {
    long address = (long) Platform.BYTE_ARRAY_OFFSET + position;
    if (text.numBytes() <= Long.BYTES) {
      LittleEndian.put(to, address, head(text));
    } else {
      text.writeToMemory(to, address);
    }
  }

  /** Up to eight leading bytes, the first in the lowest bits. */
  private static long head(UTF8String text) {
    if (text.getBaseObject() == null) {
      return Long.reverseBytes(text.getPrefix());
    }
    // The word that ends with these bytes starts, at worst, in the array's header. Spark's prefix
    // branches on the length, which is slow where lengths vary.
    int bytes = Math.min(text.numBytes(), Long.BYTES);
    int halfShift = (Long.BYTES - bytes) * 4;
    return LittleEndian.get(text.getBaseObject(), text.getBaseOffset() + bytes - Long.BYTES)
        >>> halfShift
        >>> halfShift;
  }

  /** Eight bytes from a position, or the last eight. The text has at least that many. */
  private static long word(UTF8String text, int at) {
    return Platform.getLong(
        text.getBaseObject(), text.getBaseOffset() + Math.min(at, text.numBytes() - Long.BYTES));
  }
}

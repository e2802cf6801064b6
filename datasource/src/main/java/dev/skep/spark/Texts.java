package dev.skep.spark;

import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Hashes and compares short strings a word at a time, where Spark's own methods go byte by byte.
 */
public final class Texts {
  private Texts() {}

  public static boolean equal(UTF8String one, UTF8String other) {
    int length = one.numBytes();
    if (length != other.numBytes() || one.getPrefix() != other.getPrefix()) {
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
    // A prefix has its bytes at the top, where multiplying would not spread them.
    long hash = Long.reverseBytes(text.getPrefix()) + text.numBytes();
    for (int at = Long.BYTES; at < text.numBytes(); at += Long.BYTES) {
      hash = Long.rotateLeft(hash * 0x9e3779b97f4a7c15L, 29) + word(text, at);
    }
    return hash;
  }

  /** Eight bytes from a position, or the last eight. The text has at least that many. */
  private static long word(UTF8String text, int at) {
    return Platform.getLong(
        text.getBaseObject(), text.getBaseOffset() + Math.min(at, text.numBytes() - Long.BYTES));
  }
}

package dev.skep.format.parquet;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Decodes Parquet's mix of repeated and bit-packed runs, which holds NULL marks and dictionary ids.
 */
final class RunDecoder {
  private final ByteBuffer bytes;
  private final int width;
  private final long mask;
  private int next;
  private int left;
  private boolean packed;
  private int repeated;
  private long bit;

  /** The buffer is little-endian, with a word to spare after its content. */
  RunDecoder(ByteBuffer bytes, int start, int width) {
    this.bytes = bytes;
    this.next = start;
    this.width = width;
    this.mask = (1L << width) - 1;
  }

  /** Skips this many values if they are all one repeated run of the given value. */
  boolean skipIfAll(int value, int count) {
    if (left == 0) {
      startRun();
    }
    boolean all = !packed && repeated == value && left >= count;
    left -= all ? count : 0;
    return all;
  }

  void read(int[] values, int count) {
    for (int done = 0; done < count; ) {
      if (left == 0) {
        startRun();
      }
      int end = done + Math.min(left, count - done);
      if (packed) {
        long at = bit;
        for (int i = done; i < end; i++, at += width) {
          values[i] = (int) ((bytes.getLong((int) (at >>> 3)) >>> (at & 7)) & mask);
        }
        bit = at;
      } else {
        Arrays.fill(values, done, end, repeated);
      }
      left -= end - done;
      done = end;
    }
  }

  private void startRun() {
    int header = 0;
    int part;
    int shift = 0;
    do {
      part = bytes.get(next++);
      header |= (part & 0x7f) << shift;
      shift += 7;
    } while (part < 0);
    packed = (header & 1) == 1;
    if (packed) {
      left = (header >>> 1) * Byte.SIZE;
      bit = (long) next * Byte.SIZE;
      next += (header >>> 1) * width;
    } else {
      left = header >>> 1;
      repeated = (int) (bytes.getLong(next) & mask);
      next += (width + 7) / Byte.SIZE;
    }
  }
}

package dev.skep.format.parquet;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;

/** A growing array of bytes, written in Parquet's little-endian order. */
final class Bytes {
  private ByteBuffer buffer = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);

  int size() {
    return buffer.position();
  }

  /** Valid up to {@link #size}, until the next write. */
  byte[] array() {
    return buffer.array();
  }

  void truncate(int size) {
    ((Buffer) buffer).position(size);
  }

  /** The buffer, with room for this many more bytes. */
  ByteBuffer room(int more) {
    if (buffer.remaining() < more) {
      int size = size();
      buffer =
          ByteBuffer.wrap(
                  Arrays.copyOf(
                      array(), Math.max(2 * buffer.capacity(), Math.addExact(size, more))))
              .order(ByteOrder.LITTLE_ENDIAN);
      truncate(size);
    }
    return buffer;
  }

  BytesInput input() {
    return BytesInput.from(array(), 0, size());
  }
}

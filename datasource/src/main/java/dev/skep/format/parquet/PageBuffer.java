package dev.skep.format.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;

/** A growing array of bytes, written in Parquet's little-endian order. */
final class PageBuffer extends OutputStream {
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

  /** Replaces the content, and returns a view of it that has a word to spare at its end. */
  ByteBuffer load(BytesInput content) throws IOException {
    truncate(0);
    room((int) content.size() + Long.BYTES);
    content.writeAllTo(this);
    return ByteBuffer.wrap(array(), 0, size() + Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public void write(int value) {
    room(1).put((byte) value);
  }

  @Override
  public void write(byte[] bytes, int start, int length) {
    room(length).put(bytes, start, length);
  }

  BytesInput input() {
    return BytesInput.from(array(), 0, size());
  }
}

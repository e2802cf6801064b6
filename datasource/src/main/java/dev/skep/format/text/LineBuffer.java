package dev.skep.format.text;

import dev.skep.spark.LittleEndian;
import dev.skep.spark.TextWords;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** Gathers the bytes of whole lines, and passes them on in large writes. */
final class LineBuffer implements Closeable {
  private static final int FLUSH_BYTES = 64 << 10;
  private static final long EIGHT_DIGITS = 100_000_000;

  private final OutputStream out;
  private byte[] bytes = new byte[1024];
  private int size;

  LineBuffer(OutputStream out) {
    this.out = out;
  }

  int size() {
    return size;
  }

  /** Valid up to {@link #size}, until the next write. */
  byte[] bytes() {
    return bytes;
  }

  void write(byte value) {
    reserve(1);
    bytes[size++] = value;
  }

  void write(byte[] values, int length) {
    reserve(length);
    System.arraycopy(values, 0, bytes, size, length);
    size += length;
  }

  void write(UTF8String text) {
    reserve(text.numBytes() + Long.BYTES);
    TextWords.copy(text, bytes, size);
    size += text.numBytes();
  }

  void writeAscii(String text) {
    reserve(text.length());
    for (int i = 0; i < text.length(); i++) {
      bytes[size++] = (byte) text.charAt(i);
    }
  }

  void writeNumber(long value) {
    if (value == Long.MIN_VALUE) {
      writeAscii(Long.toString(value));
      return;
    }
    if (value < 0) {
      write((byte) '-');
    }
    writeDigits(Math.abs(value), Digits.count(Math.abs(value)));
  }

  /** Writes a number that is not negative, with zeros in front to make the count. */
  void writeDigits(long value, int count) {
    if (count > Long.BYTES) {
      writeDigits(value / EIGHT_DIGITS, count - Long.BYTES);
      writeWord((int) (value % EIGHT_DIGITS), Long.BYTES);
    } else {
      writeWord((int) value, count);
    }
  }

  private void writeWord(int value, int count) {
    reserve(Long.BYTES);
    LittleEndian.put(
        bytes,
        (long) Platform.BYTE_ARRAY_OFFSET + size,
        Digits.spell(value) >>> (Long.SIZE - Byte.SIZE * count));
    size += count;
  }

  /** How many of the bytes from a position onward end a line or are the delimiter. */
  int countSeparators(int from, long delimiters) {
    reserve(Long.BYTES);
    int count = 0;
    for (int at = from; at < size; at += Long.BYTES) {
      long word = ByteWords.read(bytes, at);
      long found = ByteWords.lineEnds(word) | ByteWords.matches(word, delimiters);
      count +=
          Long.bitCount(
              size - at >= Long.BYTES ? found : found & ((1L << ((size - at) * Byte.SIZE)) - 1));
    }
    return count;
  }

  void endLine() throws IOException {
    write((byte) '\n');
    if (size >= FLUSH_BYTES) {
      out.write(bytes, 0, size);
      size = 0;
    }
  }

  private void reserve(int more) {
    if (bytes.length - size < more) {
      bytes = Arrays.copyOf(bytes, Math.max(bytes.length * 2, size + more));
    }
  }

  @Override
  public void close() throws IOException {
    try (OutputStream closing = out) {
      closing.write(bytes, 0, size);
    }
  }
}

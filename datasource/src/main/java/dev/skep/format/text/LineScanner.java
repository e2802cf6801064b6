package dev.skep.format.text;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.commons.io.IOUtils;

/**
 * Finds the fields in a run of lines, where they lie in its buffer. As in Hadoop, a line ends at
 * LF, CR or CRLF, and a byte range owns the lines that start after its first byte and up to one
 * past its last.
 */
final class LineScanner implements Closeable {
  private static final int BUFFER_BYTES = 256 << 10;
  private static final int MOST_LINES = 4096;
  private static final int MOST_BOUNDS = 64 << 10;
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

  private final InputStream in;
  private final SeparatorMarks marks;
  private final long lastLineStart;
  private final int stride;
  private final int capacity;
  private final int[] bounds;

  // A word longer than its content, for searches and parsers to read past the end.
  private byte[] buffer;
  private long bufferOffset;
  private int position;
  private int limit;
  private boolean exhausted;

  /**
   * @param in open at {@code start}
   * @param fields how many leading fields to find in each line
   */
  LineScanner(InputStream in, long start, long length, byte delimiter, int fields) {
    this.in = in;
    this.marks = new SeparatorMarks(delimiter);
    this.bufferOffset = start;
    this.lastLineStart = start + length;
    this.stride = fields + 1;
    this.capacity = (int) Math.min(length, Math.max(1, Math.min(MOST_LINES, MOST_BOUNDS / stride)));
    this.bounds = new int[capacity * stride];
    this.buffer = new byte[(int) Math.min(BUFFER_BYTES - 64, length) + 64];
  }

  void skipByteOrderMark() throws IOException {
    refill();
    if (limit >= BYTE_ORDER_MARK.length
        && Arrays.equals(Arrays.copyOf(buffer, BYTE_ORDER_MARK.length), BYTE_ORDER_MARK)) {
      position = BYTE_ORDER_MARK.length;
    }
  }

  int capacity() {
    return capacity;
  }

  byte[] buffer() {
    return buffer;
  }

  int start(int line, int field) {
    return bounds[line * stride + field];
  }

  /** Negative for a field that the line lacks. */
  int length(int line, int field) {
    int at = line * stride + field;
    return bounds[at + 1] - bounds[at] - 1;
  }

  /**
   * Moves on to at most this many further lines and returns their number, which is 0 at the end.
   */
  int next(int most) throws IOException {
    while (true) {
      int lines = 0;
      while (lines < most
          && position < limit
          && bufferOffset + position <= lastLineStart
          && scanLine(lines * stride)) {
        lines++;
      }
      if (lines > 0 || exhausted || bufferOffset + position > lastLineStart) {
        return lines;
      }
      refill();
    }
  }

  /** False if the buffer ends before the line is known to. */
  private boolean scanLine(int first) {
    int next = first;
    int last = first + stride;
    bounds[next++] = position;
    // The line feed that follows the buffer's content stops this loop.
    for (int from = position; ; from += SeparatorMarks.WINDOW) {
      long ends = marks.lineEndsFrom(from);
      long inLine = marks.delimitersFrom(from) & ~ends & (ends - 1);
      for (; next < last && inLine != 0; inLine &= inLine - 1) {
        bounds[next++] = from + Long.numberOfTrailingZeros(inLine) + 1;
      }
      if (ends != 0) {
        int end = from + Long.numberOfTrailingZeros(ends);
        while (next < last) {
          bounds[next++] = end + 1;
        }
        return endLine(end);
      }
    }
  }

  private boolean endLine(int at) {
    int decidingByte = buffer[at] == '\r' ? at + 1 : at;
    if (decidingByte >= limit && !exhausted) {
      return false;
    }
    position = buffer[decidingByte] == '\n' ? decidingByte + 1 : at + 1;
    return true;
  }

  private void refill() throws IOException {
    int kept = limit - position;
    byte[] target =
        kept > buffer.length / 2 ? new byte[Math.multiplyExact(buffer.length, 2)] : buffer;
    System.arraycopy(buffer, position, target, 0, kept);
    buffer = target;
    bufferOffset += position;
    position = 0;
    int room = buffer.length - Long.BYTES - kept;
    int read = IOUtils.read(in, buffer, kept, room);
    exhausted = read < room;
    limit = kept + read;
    buffer[limit] = '\n';
    marks.mark(buffer, limit);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}

package dev.skep.format.parquet;

import static org.apache.spark.sql.catalyst.util.DateTimeConstants.MICROS_PER_DAY;

import dev.skep.format.value.FlatVector;
import dev.skep.format.value.NumberVector;
import dev.skep.format.value.SliceVector;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Decodes one flat column's pages, version 1, straight into a vector. */
final class ColumnDecoder {
  private static final int INT96_BYTES = 12;

  private final FlatType flat;
  private final ColumnDescriptor descriptor;
  private final FlatVector vector;
  private final int[] ids;
  private final int[] marks;

  private final long[] values;
  private final PageBuffer pageBytes = new PageBuffer();
  private long[] dictionary = new long[0];
  private byte[] dictionaryBytes = new byte[0];
  private ByteBuffer page = ByteBuffer.allocate(0);
  private int position;
  private int booleansRead;
  private int rowsLeft;
  private long nextRow;
  private @Nullable RunDecoder levels;
  private @Nullable RunDecoder codes;

  ColumnDecoder(FlatType flat, ColumnDescriptor descriptor, DataType type, int capacity) {
    this.flat = flat;
    this.descriptor = descriptor;
    this.vector =
        flat == FlatType.BYTES ? new SliceVector(type, capacity) : new NumberVector(type, capacity);
    this.values = vector.values();
    this.ids = new int[capacity];
    this.marks = new int[capacity];
  }

  ColumnDescriptor descriptor() {
    return descriptor;
  }

  FlatVector vector() {
    return vector;
  }

  /** The place in the row group of the next row to be read, once it is available. */
  long nextRow() {
    return nextRow;
  }

  void startRowGroup(PageReader pages) throws IOException {
    rowsLeft = 0;
    nextRow = 0;
    DictionaryPage entries = pages.readDictionaryPage();
    if (entries != null) {
      load(entries.getBytes());
      dictionary = new long[entries.getDictionarySize()];
      readPlain(dictionary, dictionary.length);
      dictionaryBytes = flat == FlatType.BYTES ? page.array().clone() : dictionaryBytes;
    }
  }

  /**
   * The rows that can be decoded without leaving the page, which is the next one if this is spent.
   * Zero after the last page.
   */
  int available(PageReader pages) throws IOException {
    while (rowsLeft == 0) {
      DataPageV1 next = (DataPageV1) pages.readPage();
      if (next == null) {
        return 0;
      }
      nextRow = next.getFirstRowIndex().orElse(nextRow);
      load(next.getBytes());
      rowsLeft = next.getValueCount();
      levels = null;
      if (descriptor.getMaxDefinitionLevel() > 0) {
        if (next.getDlEncoding() != Encoding.RLE) {
          throw new IOException("Unsupported encoding of NULLs: " + next.getDlEncoding());
        }
        levels = new RunDecoder(page, Integer.BYTES, 1);
        position = Integer.BYTES + page.getInt(0);
      }
      codes =
          next.getValueEncoding().usesDictionary()
              ? new RunDecoder(page, position + 1, page.get(position))
              : null;
    }
    return rowsLeft;
  }

  private void load(BytesInput content) throws IOException {
    page = pageBytes.load(content);
    position = 0;
    booleansRead = 0;
  }

  void read(int rows) {
    vector.reset(rows);
    rowsLeft -= rows;
    nextRow += rows;
    int present = rows;
    if (levels != null && !levels.skipIfAll(1, rows)) {
      levels.read(marks, rows);
      present = 0;
      for (int row = 0; row < rows; row++) {
        present += marks[row];
      }
    }
    if (codes == null) {
      readPlain(values, present);
    } else {
      codes.read(ids, present);
      for (int i = 0; i < present; i++) {
        values[i] = dictionary[ids[i]];
      }
    }
    // From the end, so that no value is overwritten before it has moved to its row.
    for (int row = rows - 1; present <= row; row--) {
      if (marks[row] == 0) {
        vector.setNull(row);
      } else {
        values[row] = values[--present];
      }
    }
    if (flat == FlatType.BYTES) {
      ((SliceVector) vector).setBuffer(codes == null ? page.array() : dictionaryBytes);
    }
  }

  private void readPlain(long[] into, int count) {
    ByteBuffer in = page;
    int at = position;
    switch (flat) {
      case INT:
      case FLOAT:
        for (int i = 0; i < count; i++, at += Integer.BYTES) {
          into[i] = in.getInt(at);
        }
        break;
      case FIXED_DECIMAL:
        int width = descriptor.getPrimitiveType().getTypeLength();
        for (int i = 0; i < count; i++, at += width) {
          into[i] = Long.reverseBytes(in.getLong(at)) >> (Long.SIZE - width * Byte.SIZE);
        }
        break;
      case INT96_TIMESTAMP:
        for (int i = 0; i < count; i++, at += INT96_BYTES) {
          into[i] =
              (long) (in.getInt(at + Long.BYTES) - FlatType.JULIAN_DAY_OF_1970) * MICROS_PER_DAY
                  + in.getLong(at) / 1000;
        }
        break;
      case BOOLEAN:
        for (int i = 0; i < count; i++, booleansRead++) {
          into[i] = (in.get(at + booleansRead / Byte.SIZE) >> (booleansRead % Byte.SIZE)) & 1;
        }
        break;
      case BYTES:
        for (int i = 0; i < count; i++) {
          int length = in.getInt(at);
          at += Integer.BYTES;
          if (length < 0 || length > in.limit() - at) {
            throw new IndexOutOfBoundsException("A value runs past the end of its page");
          }
          into[i] = SliceVector.slice(at, length);
          at += length;
        }
        break;
      default:
        for (int i = 0; i < count; i++, at += Long.BYTES) {
          into[i] = in.getLong(at);
        }
    }
    position = at;
  }
}

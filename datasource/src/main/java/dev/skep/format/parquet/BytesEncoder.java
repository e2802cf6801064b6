package dev.skep.format.parquet;

import dev.skep.spark.TextWords;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.unsafe.types.UTF8String;

/** Encodes strings and binary values. */
final class BytesEncoder extends ColumnEncoder {
  private final boolean isText;
  private final Values page = new Values();
  private final Values entries = new Values();
  private EntryTable table = new EntryTable();

  BytesEncoder(ColumnDescriptor descriptor, DataType type, boolean dictionaries) {
    super(descriptor, dictionaries);
    this.isText = type instanceof StringType;
  }

  @Override
  int addValue(InternalRow row, int column) {
    page.add(isText ? row.getUTF8String(column) : UTF8String.fromBytes(row.getBinary(column)));
    return page.bytes.size();
  }

  @Override
  void addRange(Statistics<?> statistics) {
    UTF8String least = page.get(0);
    UTF8String greatest = least;
    // The first eight bytes settle most comparisons.
    long leastPrefix = least.getPrefix();
    long greatestPrefix = leastPrefix;
    for (int i = 1; i < page.count; i++) {
      long prefix = page.get(i).getPrefix();
      if (Long.compareUnsigned(prefix, leastPrefix) <= 0
          && !TextWords.equal(page.get(i), least)
          && page.get(i).compareTo(least) < 0) {
        least = page.get(i);
        leastPrefix = prefix;
      }
      if (Long.compareUnsigned(prefix, greatestPrefix) >= 0
          && !TextWords.equal(page.get(i), greatest)
          && page.get(i).compareTo(greatest) > 0) {
        greatest = page.get(i);
        greatestPrefix = prefix;
      }
    }
    statistics.updateStats(Binary.fromConstantByteArray(least.copy().getBytes()));
    statistics.updateStats(Binary.fromConstantByteArray(greatest.copy().getBytes()));
  }

  @Override
  int[] lookUp() {
    int[] ids = new int[page.count];
    for (int i = 0; i < ids.length; i++) {
      UTF8String value = page.get(i);
      ids[i] =
          table.placeOf(
              EntryTable.spread(TextWords.hash(value)),
              entry -> TextWords.equal(entries.get(entry), value));
      if (ids[i] == entries.count) {
        entries.add(value);
      }
    }
    return ids;
  }

  @Override
  int dictionarySize() {
    return entries.count;
  }

  @Override
  int dictionaryBytes() {
    return entries.bytes.size();
  }

  @Override
  BytesInput dictionary(int size) {
    return BytesInput.from(entries.bytes.array(), 0, entries.starts[size]);
  }

  @Override
  BytesInput plain() {
    return page.bytes.input();
  }

  @Override
  void clearPage() {
    page.clear();
  }

  @Override
  void clearDictionary() {
    entries.clear();
    table = new EntryTable();
  }

  /** Values in plain form: each one's length, then its bytes. */
  private static final class Values {
    final PageBuffer bytes = new PageBuffer();
    int[] starts = new int[64];
    int count;

    void add(UTF8String value) {
      // A word to spare, since short values are written and compared as whole words.
      ByteBuffer out =
          bytes.room(Integer.BYTES + value.numBytes() + Long.BYTES).putInt(value.numBytes());
      TextWords.copy(value, bytes.array(), out.position());
      bytes.truncate(out.position() + value.numBytes());
      if (++count == starts.length) {
        starts = Arrays.copyOf(starts, 4 * count);
      }
      starts[count] = bytes.size();
    }

    UTF8String get(int index) {
      int start = starts[index] + Integer.BYTES;
      return UTF8String.fromBytes(bytes.array(), start, starts[index + 1] - start);
    }

    void clear() {
      bytes.truncate(0);
      count = 0;
    }
  }
}

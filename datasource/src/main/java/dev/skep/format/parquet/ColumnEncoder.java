package dev.skep.format.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.commons.lang3.function.FailableConsumer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * Gathers one flat column's values and encodes them a page at a time. It uses a dictionary for as
 * long as the values repeat enough, and plain pages from then on.
 */
abstract class ColumnEncoder {
  static final int MOST_DICTIONARY_BYTES = 1 << 20;

  // Version 1 pages, which every reader takes, have only these names.
  @SuppressWarnings("deprecation")
  private static final Encoding DICTIONARY = Encoding.PLAIN_DICTIONARY;

  final ColumnDescriptor descriptor;
  private final boolean mayUseDictionary;
  private final BitSet nulls = new BitSet();
  private final List<FailableConsumer<ParquetFileWriter, IOException>> pages = new ArrayList<>();
  private boolean usingDictionary;
  private boolean hasDictionaryPages;
  private int entriesUsed;
  private int pageRows;
  private long encodedBytes;

  ColumnEncoder(ColumnDescriptor descriptor, boolean mayUseDictionary) {
    this.descriptor = descriptor;
    this.mayUseDictionary = mayUseDictionary;
    this.usingDictionary = mayUseDictionary;
  }

  /** Adds a value that is not NULL to the page, and returns the page's size in bytes. */
  abstract int addValue(InternalRow row, int column);

  abstract void addRange(Statistics<?> statistics);

  /** Adds the page's values to the dictionary, and gives the place of each. */
  abstract int[] lookUp();

  abstract int dictionarySize();

  /** The first entries of the dictionary, in plain form. */
  abstract BytesInput dictionary(int entries);

  abstract int dictionaryBytes();

  abstract BytesInput plain();

  abstract void clearPage();

  abstract void clearDictionary();

  final int add(InternalRow row, int column) {
    if (row.isNullAt(column)) {
      nulls.set(pageRows++);
      return 0;
    }
    pageRows++;
    return addValue(row, column);
  }

  /** Ends the page, and returns the size of the row group's pages so far. */
  final long endPage(BytesInputCompressor compressor) throws IOException {
    int rows = pageRows;
    int values = rows - nulls.cardinality();
    Statistics<?> statistics = Statistics.createStats(descriptor.getPrimitiveType());
    statistics.incrementNumNulls(rows - values);
    if (values > 0) {
      addRange(statistics);
    }
    int[] ids = usingDictionary && values > 0 ? lookUp() : new int[0];
    usingDictionary &=
        dictionaryBytes() <= MOST_DICTIONARY_BYTES
            && (hasDictionaryPages || dictionarySize() <= values * 3 / 4);
    boolean coded = usingDictionary && values > 0;
    if (coded) {
      hasDictionaryPages = true;
      entriesUsed = dictionarySize();
    }
    BytesInput levels =
        values == rows
            ? BytesInput.concat(
                BytesInput.fromUnsignedVarInt(rows << 1), BytesInput.from(new byte[] {1}))
            : runs(1, rows, row -> nulls.get(row) ? 0 : 1);
    int width = BytesUtils.getWidthFromMaxInt(Math.max(1, dictionarySize() - 1));
    BytesInput body =
        coded
            ? BytesInput.concat(
                BytesInput.from(new byte[] {(byte) width}),
                runs(width, values, value -> ids[value]))
            : plain();
    BytesInput page = BytesInput.concat(BytesInput.fromInt((int) levels.size()), levels, body);
    int size = (int) page.size();
    BytesInput compressed = BytesInput.copy(compressor.compress(page));
    pages.add(
        file ->
            file.writeDataPage(
                rows,
                size,
                compressed,
                statistics,
                rows,
                Encoding.RLE,
                Encoding.RLE,
                coded ? DICTIONARY : Encoding.PLAIN));
    encodedBytes += compressed.size();
    nulls.clear();
    pageRows = 0;
    clearPage();
    return encodedBytes;
  }

  private static BytesInput runs(int width, int count, IntUnaryOperator values) throws IOException {
    int bytes = count * width / Byte.SIZE + 64;
    RunLengthBitPackingHybridEncoder encoder =
        new RunLengthBitPackingHybridEncoder(
            width, bytes, 2 * bytes, HeapByteBufferAllocator.getInstance());
    for (int i = 0; i < count; i++) {
      encoder.writeInt(values.applyAsInt(i));
    }
    return encoder.toBytes();
  }

  final void endRowGroup(ParquetFileWriter file, long rows, BytesInputCompressor compressor)
      throws IOException {
    file.startColumn(descriptor, rows, compressor.getCodecName());
    if (hasDictionaryPages) {
      BytesInput entries = dictionary(entriesUsed);
      file.writeDictionaryPage(
          new DictionaryPage(
              compressor.compress(entries), (int) entries.size(), entriesUsed, DICTIONARY));
    }
    for (FailableConsumer<ParquetFileWriter, IOException> page : pages) {
      page.accept(file);
    }
    file.endColumn();
    pages.clear();
    encodedBytes = 0;
    hasDictionaryPages = false;
    usingDictionary = mayUseDictionary;
    clearDictionary();
  }
}

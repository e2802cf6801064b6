package dev.skep.format.parquet;

import dev.skep.format.RowWriter;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/**
 * Writes flat rows by encoding each column's page in one go. Parquet's library lays out the file.
 */
final class FlatWriter implements RowWriter {
  private final ColumnEncoder[] columns;
  private final Map<String, String> footer;
  private final long rowGroupBytes;
  private final int pageBytes;
  private final PageCodecs codecs;
  private final BytesInputCompressor compressor;
  private final ParquetFileWriter file;
  private int pageRows;
  private long groupRows;

  /** The options are Parquet's own, for sizes and dictionaries. */
  FlatWriter(
      OutputFile output,
      MessageType schema,
      StructType types,
      CompressionCodecName codec,
      Map<String, String> footer,
      Configuration options)
      throws IOException {
    boolean dictionaries = ParquetOutputFormat.getEnableDictionary(options);
    this.columns = new ColumnEncoder[types.size()];
    for (int i = 0; i < columns.length; i++) {
      DataType type = types.fields()[i].dataType();
      FlatType flat = FlatType.of(schema.getType(i), type).get();
      ColumnDescriptor descriptor =
          schema.getColumnDescription(new String[] {schema.getFieldName(i)});
      columns[i] =
          flat == FlatType.BYTES
              ? new BytesEncoder(descriptor, type, dictionaries)
              : new NumberEncoder(descriptor, flat, type, dictionaries);
    }
    this.footer = footer;
    this.rowGroupBytes = ParquetOutputFormat.getLongBlockSize(options);
    this.pageBytes = ParquetOutputFormat.getPageSize(options);
    this.codecs = new PageCodecs(options);
    this.compressor = codecs.getCompressor(codec);
    this.file =
        new ParquetFileWriter(
            output,
            schema,
            ParquetFileWriter.Mode.CREATE,
            rowGroupBytes,
            0,
            ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH,
            ParquetProperties.DEFAULT_STATISTICS_TRUNCATE_LENGTH,
            true);
    file.start();
  }

  @Override
  public void write(InternalRow row) throws IOException {
    int largest = 0;
    for (int i = 0; i < columns.length; i++) {
      largest = Math.max(largest, columns[i].add(row, i));
    }
    groupRows++;
    if ((++pageRows == ParquetProperties.DEFAULT_PAGE_ROW_COUNT_LIMIT || largest >= pageBytes)
        && endPages() >= rowGroupBytes) {
      endRowGroup();
    }
  }

  private long endPages() throws IOException {
    long bytes = 0;
    for (ColumnEncoder column : columns) {
      bytes += column.endPage(compressor);
    }
    pageRows = 0;
    return bytes;
  }

  private void endRowGroup() throws IOException {
    file.startBlock(groupRows);
    for (ColumnEncoder column : columns) {
      column.endRowGroup(file, groupRows, compressor);
    }
    file.endBlock();
    groupRows = 0;
  }

  @Override
  public boolean isFaithful() {
    return true;
  }

  @Override
  public void close() throws IOException {
    try {
      if (pageRows > 0) {
        endPages();
      }
      if (groupRows > 0) {
        endRowGroup();
      }
      file.end(footer);
    } finally {
      codecs.release();
    }
  }
}

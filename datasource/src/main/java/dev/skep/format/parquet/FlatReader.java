package dev.skep.format.parquet;

import dev.skep.format.BatchReader;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.EncodingStats;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Reads flat columns in the plain and dictionary encodings, which is what Hive writes. Spark's
 * reader decodes Hive's decimals and timestamps a value at a time; this does a batch at a time.
 */
final class FlatReader implements BatchReader {
  private final ParquetFileReader file;
  private final ColumnDecoder[] columns;
  private final PageReader[] pages;
  private final ColumnarBatch batch;
  private final int capacity;
  private boolean skipsPages;
  private long rowsLeft;

  /** The schema has the types' columns, in order. */
  FlatReader(ParquetFileReader file, MessageType schema, StructType types, int batchRows) {
    this.file = file;
    this.capacity = (int) Math.min(batchRows, file.getRecordCount());
    this.columns = new ColumnDecoder[types.size()];
    this.pages = new PageReader[types.size()];
    for (int i = 0; i < columns.length; i++) {
      DataType type = types.fields()[i].dataType();
      columns[i] =
          new ColumnDecoder(
              FlatType.of(schema.getType(i), type).get(),
              schema.getColumnDescription(new String[] {schema.getFieldName(i)}),
              type,
              capacity);
    }
    this.batch =
        new ColumnarBatch(
            Arrays.stream(columns).map(ColumnDecoder::vector).toArray(ColumnVector[]::new));
  }

  static boolean covers(ParquetMetadata footer, MessageType schema, StructType types) {
    return FlatType.coversAll(schema, types)
        && footer.getBlocks().stream()
            .flatMap(block -> block.getColumns().stream())
            .filter(chunk -> schema.containsField(chunk.getPath().toArray()[0]))
            .allMatch(FlatReader::isPlainOrDictionary);
  }

  private static boolean isPlainOrDictionary(ColumnChunkMetaData chunk) {
    EncodingStats pages = chunk.getEncodingStats();
    return pages != null
        && !pages.usesV2Pages()
        && pages.getDataEncodings().stream()
            .allMatch(encoding -> encoding == Encoding.PLAIN || encoding.usesDictionary());
  }

  @Override
  public @Nullable ColumnarBatch next() throws IOException {
    int rows;
    while ((rows = nextBatchRows()) == 0) {
      PageReadStore rowGroup = file.readNextFilteredRowGroup();
      if (rowGroup == null) {
        return null;
      }
      skipsPages = rowGroup.getRowIndexes().isPresent();
      rowsLeft = skipsPages ? Long.MAX_VALUE : rowGroup.getRowCount();
      for (int i = 0; i < columns.length; i++) {
        pages[i] = rowGroup.getPageReader(columns[i].descriptor());
        columns[i].startRowGroup(pages[i]);
      }
    }
    for (ColumnDecoder column : columns) {
      column.read(rows);
    }
    rowsLeft -= rows;
    batch.setNumRows(rows);
    return batch;
  }

  /** Zero at the end of a row group. */
  private int nextBatchRows() throws IOException {
    if (rowsLeft == 0) {
      return 0;
    }
    int rows;
    do {
      // A batch's strings point into their page, so it ends where any column's page does.
      rows = (int) Math.min(capacity, rowsLeft);
      for (int i = 0; i < columns.length; i++) {
        rows = Math.min(rows, columns[i].available(pages[i]));
      }
      if (rows == 0 && !skipsPages) {
        throw new IOException("A column has fewer values than its row group has rows");
      }
    } while (skipsPages && rows > 0 && catchUp());
    return rows;
  }

  /**
   * Moves the columns that are behind towards the foremost, and says whether any was. Their pages
   * end at different rows, and the filter has ruled out a row that any column lacks.
   */
  private boolean catchUp() throws IOException {
    long foremost = Arrays.stream(columns).mapToLong(ColumnDecoder::nextRow).max().orElse(0);
    boolean moved = false;
    for (int i = 0; i < columns.length; i++) {
      long behind = Math.min(capacity, foremost - columns[i].nextRow());
      if (behind > 0) {
        columns[i].read((int) Math.min(behind, columns[i].available(pages[i])));
        moved = true;
      }
    }
    return moved;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}

package dev.skep.format.text;

import dev.skep.files.DataFile;
import dev.skep.format.BatchReader;
import dev.skep.format.ReadRequest;
import dev.skep.format.ReaderFactory;
import dev.skep.format.Storage;
import dev.skep.format.serde.SkippedLines;
import dev.skep.format.value.StoredColumns;
import dev.skep.format.value.StoredTime;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Reads delimited text a column at a time, parsing only the wanted fields, straight from bytes. */
final class DelimitedReaders implements ReaderFactory {
  private static final long serialVersionUID = 1;
  private static final long TO_THE_END = Long.MAX_VALUE / 2;

  private final StructType stored;
  private final ReadRequest request;
  private final Delimiters delimiters;
  private final int headerLines;
  private final ZoneId sessionZone;
  private final ReaderFactory general;

  DelimitedReaders(
      Storage storage,
      ReadRequest request,
      Delimiters delimiters,
      ZoneId sessionZone,
      ReaderFactory general) {
    this.stored = storage.columns();
    this.request = request;
    this.delimiters = delimiters;
    this.headerLines = SkippedLines.of(storage).header();
    this.sessionZone = sessionZone;
    this.general = general;
  }

  static boolean covers(Storage storage, ReadRequest request) {
    return Arrays.stream(request.matchByPosition(storage.columns().size()))
        .allMatch(at -> at < 0 || FieldParsers.covers(storage.columns().fields()[at].dataType()));
  }

  @Override
  public BatchReader open(DataFile file, long start, long length, Configuration conf)
      throws IOException {
    Path path = file.path();
    CompressionCodec codec =
        path.getName().contains(".") ? new CompressionCodecFactory(conf).getCodec(path) : null;
    if (codec instanceof SplittableCompressionCodec) {
      return general.open(file, start, length, conf);
    }
    StoredColumns columns =
        new StoredColumns(
            request.columns(), request.matchByPosition(stored.size()), at -> stored.fields()[at]);
    int fields = Arrays.stream(columns.filePositions()).max().orElse(-1) + 1;
    FSDataInputStream in = path.getFileSystem(conf).open(path);
    try {
      if (start > 0) {
        in.seek(start);
      }
      LineScanner lines =
          codec == null
              ? new LineScanner(in, start, length, delimiters.field(), fields)
              : new LineScanner(
                  codec.createInputStream(in), 0, TO_THE_END, delimiters.field(), fields);
      if (start == 0) {
        lines.skipByteOrderMark();
      }
      // The line in which a later range starts belongs to the range before it.
      int toSkip = start == 0 ? headerLines : 1;
      while (toSkip > 0 && lines.next(1) > 0) {
        toSkip--;
      }
      return columns.convert(new Batches(lines, columns), StoredTime.instants(sessionZone));
    } catch (IOException | RuntimeException failure) {
      in.close();
      throw failure;
    }
  }

  private final class Batches implements BatchReader {
    private final LineScanner lines;
    private final ColumnParser[] parsers;
    private final ColumnarBatch batch;

    Batches(LineScanner lines, StoredColumns columns) {
      int[] positions = columns.filePositions();
      this.lines = lines;
      this.parsers = new ColumnParser[positions.length];
      Arrays.setAll(
          parsers,
          i ->
              new ColumnParser(
                  lines,
                  positions[i],
                  delimiters,
                  stored.fields()[positions[i]].dataType(),
                  sessionZone));
      this.batch =
          new ColumnarBatch(
              Arrays.stream(parsers).map(ColumnParser::vector).toArray(ColumnVector[]::new));
    }

    @Override
    public @Nullable ColumnarBatch next() throws IOException {
      int rows = lines.next(lines.capacity());
      for (ColumnParser parser : parsers) {
        parser.parse(rows);
      }
      batch.setNumRows(rows);
      return rows == 0 ? null : batch;
    }

    @Override
    public void close() throws IOException {
      lines.close();
    }
  }
}

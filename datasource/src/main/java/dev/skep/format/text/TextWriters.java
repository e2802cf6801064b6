package dev.skep.format.text;

import dev.skep.files.FileOperations;
import dev.skep.format.RowWriter;
import dev.skep.format.Storage;
import dev.skep.format.WriterFactory;
import dev.skep.format.serde.RowSerializer;
import dev.skep.format.serde.SkippedLines;
import dev.skep.format.value.StoredTime;
import dev.skep.settings.HiveSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Creates text files, compressed if {@code hive.exec.compress.output} says so. */
final class TextWriters implements WriterFactory {
  private static final long serialVersionUID = 1;

  /** Spells a row as one line, without its end. */
  interface LineFormat {
    void write(InternalRow row, LineBuffer out);

    default boolean isFaithful() {
      return false;
    }
  }

  private final Storage storage;
  private final SkippedLines skipped;
  private final ZoneId sessionZone;
  private final @Nullable Delimiters direct;
  private final @Nullable Class<? extends CompressionCodec> codec;
  private final String extension;

  TextWriters(SparkSession session, Storage storage, Configuration conf) {
    this.storage = storage;
    this.skipped = SkippedLines.of(storage);
    this.sessionZone = StoredTime.sessionZone(session);
    boolean flat =
        Arrays.stream(storage.columns().fields())
            .allMatch(field -> FieldParsers.covers(field.dataType()));
    this.direct = flat ? Delimiters.of(session, storage).orElse(null) : null;
    this.codec =
        HiveSettings.COMPRESS_OUTPUT.in(session)
            ? FileOutputFormat.getOutputCompressorClass(new JobConf(conf), DefaultCodec.class)
            : null;
    this.extension = codec == null ? "" : instantiate(codec, conf).getDefaultExtension();
  }

  @Override
  public String extension() {
    return extension;
  }

  @Override
  public RowWriter create(Path file, Configuration conf) throws IOException {
    LineFormat format =
        direct == null
            ? throughSerde(conf)
            : new DelimitedLines(storage.columns(), direct, sessionZone);
    OutputStream out = FileOperations.of(file, conf).create(file);
    LineBuffer lines =
        new LineBuffer(codec == null ? out : instantiate(codec, conf).createOutputStream(out));
    // Hive writes neither header nor footer, and so loses the rows that stand in their place.
    writeEmptyLines(skipped.header(), lines);
    return new RowWriter() {
      @Override
      public void write(InternalRow row) throws IOException {
        format.write(row, lines);
        lines.endLine();
      }

      @Override
      public boolean isFaithful() {
        return format.isFaithful();
      }

      @Override
      public void close() throws IOException {
        try (LineBuffer closing = lines) {
          writeEmptyLines(skipped.footer(), closing);
        }
      }
    };
  }

  private LineFormat throughSerde(Configuration conf) {
    RowSerializer serializer = new RowSerializer(storage, sessionZone, conf);
    return (row, out) -> {
      BinaryComparable line = (BinaryComparable) serializer.serialize(row);
      out.write(line.getBytes(), line.getLength());
    };
  }

  private static void writeEmptyLines(int count, LineBuffer lines) throws IOException {
    for (int line = 0; line < count; line++) {
      lines.endLine();
    }
  }

  private static CompressionCodec instantiate(
      Class<? extends CompressionCodec> codec, Configuration conf) {
    return ReflectionUtils.newInstance(codec, conf);
  }
}

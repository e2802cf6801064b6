package dev.skep.format.text;

import dev.skep.format.FileFormat;
import dev.skep.format.GuardedReaders;
import dev.skep.format.ReadRequest;
import dev.skep.format.ReaderFactory;
import dev.skep.format.Storage;
import dev.skep.format.WriterFactory;
import dev.skep.format.serde.SerdeReaders;
import dev.skep.format.serde.SkippedLines;
import dev.skep.format.value.StoredTime;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Lines of text. Plain delimited columns skip the SerDe; everything else goes through it. */
public final class TextFormat implements FileFormat {
  public static final String INPUT_FORMAT = "org.apache.hadoop.mapred.TextInputFormat";

  private final Storage storage;
  private final SkippedLines skipped;
  private @Nullable CompressionCodecFactory codecs;

  public TextFormat(Storage storage) {
    this.storage = storage;
    this.skipped = SkippedLines.of(storage);
  }

  @Override
  public boolean isSplittable(Path file, Configuration conf) {
    if (file.getName().contains(".")) {
      if (codecs == null) {
        codecs = new CompressionCodecFactory(conf);
      }
      CompressionCodec codec = codecs.getCodec(file);
      if (codec != null && !(codec instanceof SplittableCompressionCodec)) {
        return false;
      }
    }
    return skipped.allowSplits();
  }

  @Override
  public ReaderFactory reader(SparkSession session, ReadRequest request) {
    ReaderFactory general = new SerdeReaders(session, storage, request);
    Optional<Delimiters> delimiters = Delimiters.of(session, storage);
    ReaderFactory readers =
        delimiters.isPresent() && skipped.footer() == 0 && DelimitedReaders.covers(storage, request)
            ? new DelimitedReaders(
                storage, request, delimiters.get(), StoredTime.sessionZone(session), general)
            : general;
    return new GuardedReaders(readers, "text", GuardedReaders.OnDamage.inHadoopFiles(session));
  }

  @Override
  public WriterFactory writer(SparkSession session, Configuration conf) {
    return new TextWriters(session, storage, conf);
  }

  @Override
  public boolean isJoinable() {
    return skipped.header() == 0 && skipped.footer() == 0;
  }
}

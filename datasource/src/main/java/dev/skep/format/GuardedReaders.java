package dev.skep.format;

import dev.skep.error.FileErrors;
import dev.skep.error.SkepException;
import dev.skep.files.DataFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What all formats share: an empty file has no rows, and a failure names its file. */
public final class GuardedReaders implements ReaderFactory {
  private static final long serialVersionUID = 1;
  private static final Logger LOG = LoggerFactory.getLogger(GuardedReaders.class);

  /** What to do with a file that cannot be read to its end. */
  public enum OnDamage {
    FAIL,
    SKIP_THE_REST;

    /** Spark's setting for the tables that it reads itself, Parquet and ORC. */
    public static OnDamage inColumnarFiles(SparkSession session) {
      return session.sessionState().conf().ignoreCorruptFiles() ? SKIP_THE_REST : FAIL;
    }

    /** Spark's setting for the tables that it reads through Hadoop's input formats. */
    public static OnDamage inHadoopFiles(SparkSession session) {
      return session.sparkContext().conf().getBoolean("spark.files.ignoreCorruptFiles", false)
          ? SKIP_THE_REST
          : FAIL;
    }
  }

  private final ReaderFactory readers;
  private final String format;
  private final OnDamage onDamage;

  public GuardedReaders(ReaderFactory readers, String format, OnDamage onDamage) {
    this.readers = readers;
    this.format = format;
    this.onDamage = onDamage;
  }

  @Override
  public BatchReader open(DataFile file, long start, long length, Configuration conf)
      throws IOException {
    Guard guard = new Guard(file.path());
    if (file.length() > 0) {
      try {
        guard.reader = readers.open(file, start, length, conf);
      } catch (IOException | RuntimeException failure) {
        guard.report(failure);
      }
    }
    return guard;
  }

  private final class Guard implements BatchReader {
    private final Path file;
    private @Nullable BatchReader reader;

    Guard(Path file) {
      this.file = file;
    }

    @Override
    public @Nullable ColumnarBatch next() throws IOException {
      try {
        return reader == null ? null : reader.next();
      } catch (IOException | RuntimeException failure) {
        report(failure);
        close();
        return null;
      }
    }

    void report(Exception failure) throws FileNotFoundException {
      if (failure instanceof FileNotFoundException) {
        throw (FileNotFoundException) failure;
      }
      boolean damaged =
          !(failure instanceof SkepException || failure instanceof AccessControlException);
      if (onDamage == OnDamage.FAIL || !damaged) {
        throw FileErrors.unreadableFile(file, format, failure);
      }
      LOG.warn("Skipped the rest of the damaged file {}", file, failure);
    }

    @Override
    public void close() throws IOException {
      BatchReader open = reader;
      reader = null;
      if (open != null) {
        open.close();
      }
    }
  }
}

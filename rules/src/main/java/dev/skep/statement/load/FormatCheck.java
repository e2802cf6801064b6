package dev.skep.statement.load;

import static java.util.Collections.emptyList;

import dev.skep.error.FileErrors;
import dev.skep.error.SkepException;
import dev.skep.error.WriteErrors;
import dev.skep.files.DataFile;
import dev.skep.format.BatchReader;
import dev.skep.format.FileFormats;
import dev.skep.format.ReadRequest;
import dev.skep.format.Storage;
import dev.skep.format.serde.Serde;
import dev.skep.format.text.Delimiters;
import dev.skep.settings.HiveSettings;
import dev.skep.spark.Concurrently;
import dev.skep.spark.SharedConfiguration;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Refuses a file that plainly is not in a table's format, before anything is replaced. */
public final class FormatCheck {
  private static final int HEAD_BYTES = 64 << 10;
  private static final Map<String, Pattern> SIGNATURES = new LinkedHashMap<>();

  static {
    // A word alone could start a line of text, so each needs the control bytes that follow it.
    SIGNATURES.put("Parquet", Pattern.compile("PAR1[\\x00-\\x08\\x0e-\\x1f]"));
    SIGNATURES.put("ORC", Pattern.compile("ORC(?s:.{0,32}?)[\\x00\\x02-\\x08\\x0e-\\x1f]"));
    SIGNATURES.put("SequenceFile", Pattern.compile("SEQ[\\x04-\\x06](?s:.)\\w+\\."));
    SIGNATURES.put("RCFile", Pattern.compile("RCF\\x01[\\x00\\x01]"));
    SIGNATURES.put("Avro", Pattern.compile("Obj\\x01(?s:.*)avro\\.schema"));
  }

  private final SparkSession session;

  private final Storage storage;
  private final Configuration conf;
  private final String expected;

  private FormatCheck(SparkSession session, Storage storage) {
    this.session = session;
    this.storage = storage;
    this.conf = SharedConfiguration.onDriver(session);
    this.expected =
        SIGNATURES.keySet().stream()
            .filter(
                name ->
                    StringUtils.containsIgnoreCase(
                        StringUtils.substringAfterLast(storage.inputFormat(), "."), name))
            .findFirst()
            .orElse("text");
  }

  public static void check(
      SparkSession session, String table, Storage storage, List<DataFile> files) {
    if (HiveSettings.CHECK_FILE_FORMAT.in(session)) {
      FormatCheck check = new FormatCheck(session, storage);
      Concurrently.forEach(
          files,
          file ->
              check
                  .objection(file)
                  .ifPresent(
                      reason -> {
                        throw WriteErrors.wrongFormat(file.path(), table, check.expected, reason);
                      }));
    }
  }

  private Optional<String> objection(DataFile file) {
    if (file.length() == 0) {
      return Optional.empty();
    }
    CompressionCodec codec =
        expected.equals("text") ? new CompressionCodecFactory(conf).getCodec(file.path()) : null;
    try (InputStream raw = file.path().getFileSystem(conf).open(file.path());
        InputStream in = codec == null ? raw : codec.createInputStream(raw)) {
      byte[] buffer = new byte[HEAD_BYTES];
      String head = new String(buffer, 0, IOUtils.read(in, buffer), StandardCharsets.ISO_8859_1);
      Optional<String> found =
          SIGNATURES.entrySet().stream()
              .filter(format -> format.getValue().matcher(head).lookingAt())
              .map(Map.Entry::getKey)
              .findFirst();
      // Older RCFiles begin as a SequenceFile does.
      if (found.isPresent()
          && !found.get().equals(expected)
          && !(expected.equals("RCFile") && head.contains("RCFile"))) {
        return Optional.of("it is " + found.get());
      }
      return expected.equals("text") ? objectionToText(head, in) : objectionToBinary(file);
    } catch (IOException failure) {
      throw FileErrors.unreadableFile(file.path(), expected, failure);
    }
  }

  private Optional<String> objectionToBinary(DataFile file) throws IOException {
    ReadRequest nothing = new ReadRequest(new StructType(), storage.columns(), emptyList());
    try (BatchReader reader =
        FileFormats.of(storage).reader(session, nothing).open(file, 0, file.length(), conf)) {
      reader.next();
      return Optional.empty();
    } catch (SkepException unreadable) {
      return Optional.of(
          "it does not open as "
              + expected
              + " ("
              + ExceptionUtils.getRootCause(unreadable).getMessage()
              + ")");
    }
  }

  private Optional<String> objectionToText(String head, InputStream rest) throws IOException {
    if (head.startsWith("\u001f\u008b")) {
      return Optional.of("it is compressed with gzip, and its name does not end in .gz");
    }
    if (head.startsWith("PK\u0003\u0004")) {
      return Optional.of("it is a ZIP archive or a spreadsheet");
    }
    byte delimiter = Delimiters.fieldOf(storage);
    boolean wide =
        head.startsWith("\u00ff\u00fe")
            || head.startsWith("\u00fe\u00ff")
            || (delimiter != 0 && StringUtils.countMatches(head, '\0') > head.length() / 4);
    if (wide
        && !StringUtils.startsWithIgnoreCase(
            storage.properties().get("serialization.encoding"), "UTF-16")) {
      return Optional.of("it is UTF-16 or UTF-32, not UTF-8");
    }
    if (!storage.serde().equals(Serde.LAZY_SIMPLE)
        || storage.columns().size() < 2
        || StringUtils.isBlank(head)
        || head.indexOf(delimiter & 0xff) >= 0) {
      return Optional.empty();
    }
    byte[] buffer = new byte[HEAD_BYTES];
    for (int read = rest.read(buffer); read >= 0; read = rest.read(buffer)) {
      if (ArrayUtils.lastIndexOf(buffer, delimiter, read - 1) >= 0) {
        return Optional.empty();
      }
    }
    String spelt =
        delimiter == '\t'
            ? "a tab"
            : delimiter >= ' '
                ? "'" + (char) delimiter + "'"
                : String.format("\\%03o", delimiter & 0xff);
    return Optional.of(
        "the table has "
            + storage.columns().size()
            + " columns, and no line holds its field separator, "
            + spelt);
  }
}

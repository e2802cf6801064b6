package dev.skep.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.format.Storage;
import dev.skep.format.serde.Serde;
import dev.skep.settings.HiveSettings;
import dev.skep.settings.Setting;
import java.io.Serializable;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.hive.serde2.lazy.LazyUtils;
import org.apache.spark.sql.SparkSession;

/** The separators of a LazySimpleSerDe table that uses none of the SerDe's other options. */
public final class Delimiters implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String RECORD_DELIMITER = "textinputformat.record.delimiter";
  private static final byte CONTROL_A = 1;

  private final byte field;
  private final byte[] nullText;

  Delimiters(byte field, byte[] nullText) {
    this.field = field;
    this.nullText = nullText;
  }

  static Optional<Delimiters> of(SparkSession session, Storage storage) {
    Map<String, String> properties = storage.properties();
    boolean plain =
        storage.serde().equals(Serde.LAZY_SIMPLE)
            && Stream.of("escape.delim", Serde.TIMESTAMP_FORMATS, RECORD_DELIMITER)
                .noneMatch(properties::containsKey)
            && properties.getOrDefault("serialization.encoding", "UTF-8").equalsIgnoreCase("UTF-8")
            && !storage.flag("serialization.last.column.takes.rest")
            && !Setting.givenText(session, RECORD_DELIMITER).isPresent()
            && !HiveSettings.EXTENDED_BOOLEANS.in(session);
    byte[] nullText = properties.getOrDefault("serialization.null.format", "\\N").getBytes(UTF_8);
    return plain ? Optional.of(new Delimiters(fieldOf(storage), nullText)) : Optional.empty();
  }

  /** The byte between the fields of a LazySimpleSerDe table. */
  public static byte fieldOf(Storage storage) {
    Map<String, String> properties = storage.properties();
    return LazyUtils.getByte(
        properties.getOrDefault("field.delim", properties.get("serialization.format")), CONTROL_A);
  }

  byte field() {
    return field;
  }

  byte[] nullText() {
    return nullText;
  }

  boolean isNull(byte[] bytes, int start, int length) {
    // Both tests in one branch, which numbers of the marker's length would make unpredictable.
    int firstByteDiffers = nullText.length == 0 ? 0 : bytes[start] ^ nullText[0];
    if (((length ^ nullText.length) | firstByteDiffers) != 0) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if (bytes[start + i] != nullText[i]) {
        return false;
      }
    }
    return true;
  }
}

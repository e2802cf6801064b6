package dev.skep.format;

import dev.skep.error.FileErrors;
import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** How rows are kept in the files of one partition, unpartitioned table or output directory. */
public final class Storage implements Serializable {
  private static final long serialVersionUID = 1;

  private final String inputFormat;
  private final String outputFormat;
  private final String serde;
  private final Map<String, String> properties;
  private final StructType columns;

  public Storage(
      String inputFormat,
      String outputFormat,
      String serde,
      Map<String, String> properties,
      StructType columns) {
    this.inputFormat = inputFormat;
    this.outputFormat = outputFormat;
    this.serde = serde;
    this.properties = new TreeMap<>(properties);
    this.columns = columns;
  }

  public String inputFormat() {
    return inputFormat;
  }

  public String outputFormat() {
    return outputFormat;
  }

  public String serde() {
    return serde;
  }

  /** SerDe and table properties together, as Hive hands them to a SerDe. */
  public Map<String, String> properties() {
    return Collections.unmodifiableMap(properties);
  }

  /** The columns in the files, in order. Their types keep char and varchar. */
  public StructType columns() {
    return columns;
  }

  /** The properties in the form that Hive's and ORC's classes take. */
  public Properties javaProperties() {
    Properties copy = new Properties();
    properties.forEach(copy::setProperty);
    return copy;
  }

  public boolean flag(String key) {
    return Boolean.parseBoolean(properties.get(key));
  }

  /** A property that counts something; absent means 0. */
  public int count(String key) {
    String text = properties.getOrDefault(key, "0");
    int count = NumberUtils.toInt(text.trim(), -1);
    if (count < 0) {
      throw FileErrors.invalidProperty(key, text, "a whole number from 0");
    }
    return count;
  }

  public Storage withColumns(StructType others) {
    return new Storage(inputFormat, outputFormat, serde, properties, others);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Storage)) {
      return false;
    }
    Storage that = (Storage) other;
    return inputFormat.equals(that.inputFormat)
        && outputFormat.equals(that.outputFormat)
        && serde.equals(that.serde)
        && properties.equals(that.properties)
        && columns.equals(that.columns);
  }

  @Override
  public int hashCode() {
    return Objects.hash(inputFormat, outputFormat, serde, properties, columns);
  }
}

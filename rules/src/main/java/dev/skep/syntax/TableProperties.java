package dev.skep.syntax;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** A TBLPROPERTIES list. Hive takes any key in it, and Spark keeps some for itself. */
final class TableProperties {
  private static final Pattern RESERVED =
      Pattern.compile("EXTERNAL|external|owner|location|provider");

  /** Hive's SHOW CREATE TABLE prints these for a table that Spark has touched. */
  private static final Pattern WRITTEN_BY_SPARK =
      Pattern.compile(
          "spark\\.sql\\.(create\\.version|partitionProvider|sources\\.schema.*|statistics\\..*)");

  private final Map<String, String> values = new LinkedHashMap<>();
  private final Map<String, String> acceptedTexts = new LinkedHashMap<>();
  private int written;

  private TableProperties() {}

  static TableProperties parse(Tokens tokens) {
    TableProperties properties = new TableProperties();
    properties.written = tokens.list(() -> properties.add(tokens)).size();
    return properties;
  }

  private String add(Tokens tokens) {
    int start = tokens.position();
    String key = tokens.string();
    tokens.expect("=");
    String value = tokens.string();
    if (!WRITTEN_BY_SPARK.matcher(key).matches()) {
      values.put(key, value);
      if (!RESERVED.matcher(key).matches()) {
        acceptedTexts.put(key, tokens.textFrom(start));
      }
    }
    return key;
  }

  /** Of a key that is given twice, the last value. */
  Map<String, String> values() {
    return values;
  }

  boolean suitsSpark() {
    return acceptedTexts.size() == written;
  }

  /** The clause with only the entries that Spark takes. */
  String clauseForSpark() {
    return acceptedTexts.isEmpty()
        ? ""
        : "TBLPROPERTIES(" + String.join(",", acceptedTexts.values()) + ")";
  }

  Map<String, String> reserved() {
    Map<String, String> reserved = new HashMap<>(values);
    reserved.keySet().removeAll(acceptedTexts.keySet());
    return reserved;
  }
}

package dev.skep.syntax;

import dev.skep.spark.Scala;
import dev.skep.statement.table.TableEdits;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.internal.HiveSerDe;
import org.jspecify.annotations.Nullable;

/**
 * A ROW FORMAT clause with the STORED AS that follows it. Spark's parser drops NULL DEFINED AS, and
 * refuses most pairs of the two clauses, so this takes those parts and applies them later.
 */
final class RowFormat {
  private static final String NULL_TEXT = "serialization.null.format";

  private final Map<String, String> properties = new HashMap<>();
  private boolean namesSerde;
  private @Nullable HiveSerDe files;

  private RowFormat() {}

  /** Reads the clauses at the cursor. Whatever is malformed is left for Spark to report. */
  static RowFormat cut(Tokens tokens, TextEdits edits) {
    RowFormat format = new RowFormat();
    tokens.expect("ROW FORMAT");
    if (tokens.accept("SERDE")) {
      format.namesSerde = true;
      tokens.next();
      if (tokens.accept("WITH SERDEPROPERTIES")) {
        tokens.skip();
      }
    } else if (tokens.accept("DELIMITED")) {
      format.delimiters(tokens, edits);
    }
    if (tokens.at("STORED AS") && !tokens.at("STORED AS TEXTFILE")) {
      int start = tokens.position();
      format.files = Scala.optional(HiveSerDe.sourceToSerDe(tokens.peek(2).getText())).orElse(null);
      if (format.files != null) {
        tokens.moveTo(start + 3);
        edits.replace(start, "");
      }
    }
    return format;
  }

  private void delimiters(Tokens tokens, TextEdits edits) {
    for (String phrase :
        Arrays.asList(
            "FIELDS TERMINATED BY",
            "ESCAPED BY",
            "COLLECTION ITEMS TERMINATED BY",
            "MAP KEYS TERMINATED BY")) {
      if (tokens.accept(phrase)) {
        tokens.next();
      }
    }
    int start = tokens.position();
    // Hive also takes a newline by its code.
    if (tokens.accept("LINES TERMINATED BY") && tokens.atString() && tokens.string().equals("10")) {
      edits.replace(start, "");
    }
    if (tokens.accept("NULL DEFINED AS")) {
      properties.put(NULL_TEXT, tokens.string());
    }
  }

  /** Whether the clauses have settled the kind of file, or the SerDe. */
  boolean namesFormat() {
    return files != null || namesSerde;
  }

  void applyTo(StorageDescriptor descriptor) {
    SerDeInfo serde = descriptor.getSerdeInfo();
    properties.forEach(serde::putToParameters);
    if (files != null) {
      TableEdits.fileFormat(
              files.inputFormat().get(),
              files.outputFormat().get(),
              serdeFor(files, serde.getSerializationLib()))
          .accept(descriptor);
    }
  }

  CatalogStorageFormat applyTo(CatalogStorageFormat storage) {
    Map<String, String> all = Scala.javaMap(storage.properties());
    all.putAll(properties);
    return new CatalogStorageFormat(
        storage.locationUri(),
        files == null ? storage.inputFormat() : files.inputFormat(),
        files == null ? storage.outputFormat() : files.outputFormat(),
        files == null ? storage.serde() : Scala.some(serdeFor(files, storage.serde().get())),
        storage.compressed(),
        Scala.map(all));
  }

  private String serdeFor(HiveSerDe format, String parsed) {
    return namesSerde ? parsed : TableEdits.serdeOf(format);
  }
}

package dev.skep.format;

import dev.skep.format.orc.OrcFormat;
import dev.skep.format.parquet.ParquetFormat;
import dev.skep.format.serde.SerdeFormat;
import dev.skep.format.text.TextFormat;

/** Picks the reader and writer for a kind of storage. */
public final class FileFormats {
  private FileFormats() {}

  public static FileFormat of(Storage storage) {
    // As in Hive, the input format decides: SET FILEFORMAT in Spark can leave the old SerDe behind.
    switch (storage.inputFormat()) {
      case ParquetFormat.INPUT_FORMAT:
        return new ParquetFormat(storage);
      case OrcFormat.INPUT_FORMAT:
        return new OrcFormat(storage);
      case TextFormat.INPUT_FORMAT:
        return new TextFormat(storage);
      default:
        return new SerdeFormat(storage);
    }
  }
}

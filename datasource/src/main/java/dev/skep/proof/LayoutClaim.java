package dev.skep.proof;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import dev.skep.bucket.BucketLayout;
import dev.skep.bucket.BucketingVersion;
import dev.skep.error.WriteErrors;
import dev.skep.format.ReadRequest;
import dev.skep.format.Storage;
import dev.skep.format.value.ColumnTypes;
import dev.skep.hash.HashSpec;
import dev.skep.metastore.Folder;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;

/** A layout that some files are said to have, with everything else on which its truth depends. */
public final class LayoutClaim implements Serializable {
  private static final long serialVersionUID = 1;
  // The properties by which Hive's own formats decide what a file's bytes mean.
  private static final Pattern READ_PROPERTIES =
      Pattern.compile(
          "(serialization|field|line|escape|mapkey|collection|colelction|skip|timestamp|avro|input|textinputformat|orc\\.force|parquet\\.column)\\..*|.*Char");
  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          "num.*|totalSize|rawDataSize|COLUMN_STATS_ACCURATE|transient_.*|last_modified_.*|comment");

  private final BucketLayout layout;
  private final Storage storage;
  private final StructType tableColumns;
  private final HashSpec spec;
  private final String digest;

  private LayoutClaim(
      BucketLayout layout,
      Storage storage,
      StructType tableColumns,
      HashSpec spec,
      ZoneId sessionZone) {
    this.layout = layout;
    this.storage = storage;
    this.tableColumns = tableColumns;
    this.spec = spec;
    this.digest = DigestUtils.sha256Hex(describe(sessionZone)).substring(0, 32);
  }

  /** Empty if the layout names a column that is not there, or a key that has no sure hash. */
  public static Optional<LayoutClaim> of(
      BucketLayout layout, Storage storage, StructType tableColumns, ZoneId sessionZone) {
    if (layout.columns().stream().anyMatch(name -> ColumnTypes.indexOf(tableColumns, name) < 0)) {
      return Optional.empty();
    }
    List<DataType> keyTypes =
        layout.keys().stream()
            .map(key -> ColumnTypes.fieldNamed(tableColumns, key).dataType())
            .collect(toList());
    HashSpec spec = HashSpec.of(layout.version(), keyTypes, sessionZone);
    boolean orderable =
        layout.order().stream()
            .allMatch(
                column ->
                    RowOrdering.isOrderable(
                        ColumnTypes.plain(
                            ColumnTypes.fieldNamed(tableColumns, column.name()).dataType())));
    return spec.isReproducible() && orderable
        ? Optional.of(new LayoutClaim(layout, storage, tableColumns, spec, sessionZone))
        : Optional.empty();
  }

  public static Optional<LayoutClaim> of(Folder folder, ZoneId sessionZone) {
    return folder
        .declaredLayout()
        .flatMap(layout -> of(layout, folder.storage(), folder.table().dataColumns(), sessionZone));
  }

  /**
   * For a statement that cannot do without a bucketed folder's layout. It fails with the reason.
   */
  public static LayoutClaim required(Folder folder, Storage storage, ZoneId sessionZone) {
    BucketLayout layout = folder.declaredLayout().orElseThrow(folder.table()::unknownVersion);
    return of(layout, storage, folder.table().dataColumns(), sessionZone)
        .orElseThrow(() -> WriteErrors.unhashableLayout(folder.describe(), layout));
  }

  /** The same claim with the other bucketing version. */
  public Optional<LayoutClaim> underOtherHash(ZoneId sessionZone) {
    BucketingVersion other =
        layout.version() == BucketingVersion.V1 ? BucketingVersion.V2 : BucketingVersion.V1;
    return of(layout.with(other), storage, tableColumns, sessionZone);
  }

  public BucketLayout layout() {
    return layout;
  }

  public Storage storage() {
    return storage;
  }

  public HashSpec spec() {
    return spec;
  }

  /** Equal for two claims only if a file that meets one meets the other. It is stored. */
  public String digest() {
    return digest;
  }

  /** The positions of the keys among the table's columns. */
  public int[] keyPositions() {
    return layout.keys().stream().mapToInt(key -> ColumnTypes.indexOf(tableColumns, key)).toArray();
  }

  /** Asks for the key and sort columns alone. */
  ReadRequest request() {
    StructField[] columns =
        layout.columns().stream()
            .map(name -> ColumnTypes.fieldNamed(tableColumns, name))
            .toArray(StructField[]::new);
    return new ReadRequest(new StructType(columns), tableColumns, emptyList());
  }

  private String describe(ZoneId sessionZone) {
    StringJoiner text = new StringJoiner("\n");
    text.add(
        "v"
            + layout.version().number()
            + " "
            + layout.count()
            + " "
            + layout.keys()
            + " "
            + layout.order());
    text.add(storage.inputFormat()).add(storage.serde());
    for (String name : layout.columns()) {
      int position = ColumnTypes.indexOf(tableColumns, name);
      DataType type = tableColumns.fields()[position].dataType();
      text.add(position + " " + type.catalogString());
      text.add(
          position < storage.columns().size()
              ? storage.columns().fields()[position].dataType().catalogString()
              : "absent");
      if (ColumnTypes.contains(
          type, inner -> inner instanceof TimestampType || inner instanceof TimestampNTZType)) {
        text.add(sessionZone.normalized() + " " + ZoneId.systemDefault().normalized());
      }
    }
    if (storage.flag("serialization.last.column.takes.rest")) {
      text.add(storage.columns().size() + " columns");
    }
    boolean hiveSerde = storage.serde().startsWith("org.apache.hadoop.hive.");
    storage
        .properties()
        .forEach(
            (key, value) -> {
              if (hiveSerde
                  ? READ_PROPERTIES.matcher(key).matches()
                  : !BOOKKEEPING.matcher(key).matches()) {
                text.add(key + "=" + value.length() + ":" + value);
              }
            });
    return text.toString();
  }
}

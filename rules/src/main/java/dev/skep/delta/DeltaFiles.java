package dev.skep.delta;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.skep.bucket.BucketLayout;
import dev.skep.bucket.LayoutProperties;
import dev.skep.bucket.SortColumn;
import dev.skep.files.DataFile;
import dev.skep.format.Storage;
import dev.skep.format.parquet.ParquetFormat;
import dev.skep.format.value.ColumnTypes;
import dev.skep.format.value.StoredTime;
import dev.skep.partition.PartitionValues;
import dev.skep.proof.FileFacts;
import dev.skep.proof.LayoutClaim;
import dev.skep.proof.Surveys;
import dev.skep.scan.ScanFile;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.delta.DeltaColumnMapping;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.actions.AddFile;
import org.apache.spark.sql.delta.actions.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A Delta table's files, in Skep's terms. A file's tag is its proof: {@code 1:<claim
 * digest>:<bucket>:<sorted|unsorted>}. Delta never changes a file, and gives a new one no tags.
 */
final class DeltaFiles {
  private static final String TAG = "skep.bucket";
  private static final String TAG_VERSION = "1";

  private final DeltaLog log;
  private final Metadata metadata;
  private final StructType dataColumns;
  private final PartitionValues values;
  private final Storage storage;
  private final @Nullable BucketLayout layout;
  private final @Nullable LayoutClaim claim;

  DeltaFiles(SparkSession session, DeltaLog log, Metadata metadata) {
    this.log = log;
    this.metadata = metadata;
    this.dataColumns = CharVarcharUtils.getRawSchema(metadata.dataSchema());
    this.values = new PartitionValues(session, metadata.partitionSchema());
    StructType stored =
        new StructType(
            Arrays.stream(dataColumns.fields())
                .map(
                    field ->
                        ColumnTypes.field(
                            DeltaColumnMapping.getPhysicalName(field), field.dataType()))
                .toArray(StructField[]::new));
    this.storage = ParquetFormat.storageOfInstants(stored);
    this.layout =
        LayoutProperties.read(Scala.javaMap(metadata.configuration()))
            .filter(
                found ->
                    found.columns().stream()
                        .allMatch(name -> ColumnTypes.indexOf(dataColumns, name) >= 0))
            .orElse(null);
    this.claim =
        layout == null
            ? null
            : LayoutClaim.of(
                    withStoredNames(layout), storage, stored, StoredTime.sessionZone(session))
                .orElse(null);
  }

  private BucketLayout withStoredNames(BucketLayout named) {
    UnaryOperator<String> stored =
        name -> DeltaColumnMapping.getPhysicalName(ColumnTypes.fieldNamed(dataColumns, name));
    return new BucketLayout(
        named.version(),
        named.keys().stream().map(stored).collect(toList()),
        named.count(),
        named.order().stream()
            .map(
                column ->
                    column.isAscending()
                        ? SortColumn.ascending(stored.apply(column.name()))
                        : SortColumn.descending(stored.apply(column.name())))
            .collect(toList()));
  }

  StructType dataColumns() {
    return dataColumns;
  }

  PartitionValues values() {
    return values;
  }

  /** In the table's own column names. */
  Optional<BucketLayout> layout() {
    return Optional.ofNullable(layout);
  }

  /** In the names that the files have, which column mapping makes different. */
  Optional<LayoutClaim> claim() {
    return Optional.ofNullable(claim);
  }

  DataFile dataFile(AddFile file) {
    return DataFile.immutable(file.absolutePath(log), file.size());
  }

  List<String> partitionOf(scala.collection.Map<String, String> stored) {
    Map<String, String> byName = Scala.javaMap(stored);
    return Arrays.stream(metadata.partitionSchema().fields())
        .map(
            field ->
                StringUtils.defaultIfEmpty(
                    byName.get(DeltaColumnMapping.getPhysicalName(field)), values.nullName()))
        .collect(toList());
  }

  /** Hive's name for a partition, such as {@code day=1/hour=07}. */
  String nameOf(List<String> partition) {
    return FileUtils.makePartName(Arrays.asList(values.columns().fieldNames()), partition);
  }

  ScanFile scanFile(AddFile file) {
    return new ScanFile(dataFile(file), storage, values.parse(partitionOf(file.partitionValues())))
        .claiming(claim, proven(file).orElse(null));
  }

  Optional<FileFacts> proven(AddFile file) {
    String[] tag = Scala.optional(file.tagsOrEmpty().get(TAG)).orElse("").split(":", -1);
    if (claim == null
        || tag.length != 4
        || !tag[0].equals(TAG_VERSION)
        || !tag[1].equals(claim.digest())) {
      return Optional.empty();
    }
    FileFacts facts = FileFacts.ofBucket(Integer.parseInt(tag[2]), claim.layout().count());
    return Optional.of(tag[3].equals("sorted") ? facts : facts.unsorted());
  }

  /** The file with its proof, if the facts make it one bucket. */
  AddFile tagged(AddFile file, FileFacts facts) {
    OptionalInt bucket = facts.bucket(requireNonNull(claim).layout().count());
    if (!bucket.isPresent()) {
      return file;
    }
    Map<String, String> tags = Scala.javaMap(file.tagsOrEmpty());
    tags.put(
        TAG,
        String.join(
            ":",
            TAG_VERSION,
            claim.digest(),
            Integer.toString(bucket.getAsInt()),
            facts.isSorted() ? "sorted" : "unsorted"));
    return file.copyWithTags(Scala.map(tags));
  }

  Map<DataFile, FileFacts> survey(SparkSession session, List<AddFile> files) {
    return Surveys.survey(
        session, files.stream().collect(toMap(this::dataFile, file -> requireNonNull(claim))));
  }
}

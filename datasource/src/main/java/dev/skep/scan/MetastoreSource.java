package dev.skep.scan;

import static java.util.Collections.emptyMap;

import dev.skep.bucket.BucketLayout;
import dev.skep.commit.FolderFiles;
import dev.skep.commit.TableFiles;
import dev.skep.error.PartitionErrors;
import dev.skep.files.DataFile;
import dev.skep.format.value.StoredTime;
import dev.skep.metastore.Folder;
import dev.skep.metastore.HiveTable;
import dev.skep.metastore.Metastore;
import dev.skep.metastore.SupportedTables;
import dev.skep.partition.NullPartition;
import dev.skep.partition.PartitionSelector;
import dev.skep.partition.PartitionValues;
import dev.skep.partition.SkewedFolders;
import dev.skep.proof.FileFacts;
import dev.skep.proof.LayoutClaim;
import dev.skep.proof.LayoutProof;
import dev.skep.spark.Scala;
import dev.skep.spark.SharedConfiguration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The files of a table in the Hive metastore. */
public final class MetastoreSource implements TableSource {
  private final SparkSession session;
  private final CatalogTable described;
  private final HiveTable table;
  private final Map<Set<Expression>, List<ScanFile>> listings = new HashMap<>();

  public MetastoreSource(SparkSession session, CatalogTable described) {
    SupportedTables.refuseTransactional(described);
    this.session = session;
    this.described = described;
    this.table = new Metastore(session).tableToRead(described);
  }

  @Override
  public String name() {
    return table.qualifiedName();
  }

  @Override
  public StructType dataColumns() {
    return table.dataColumns();
  }

  @Override
  public StructType partitionColumns() {
    return table.partitionColumns();
  }

  @Override
  public Optional<BucketLayout> declaredLayout() {
    return table.folder().declaredLayout();
  }

  @Override
  public TableSource renewed() {
    return new MetastoreSource(session, described);
  }

  public CatalogTable described() {
    return described;
  }

  @Override
  public OptionalLong rowCount() {
    return Scala.optional(described.stats())
        .flatMap(statistics -> Scala.optional(statistics.rowCount()))
        .map(rows -> OptionalLong.of(rows.longValue()))
        .orElse(OptionalLong.empty());
  }

  @Override
  public synchronized List<ScanFile> list(List<Expression> partitionFilters) {
    return listings.computeIfAbsent(
        new HashSet<>(partitionFilters), filters -> listNow(partitionFilters));
  }

  private List<ScanFile> listNow(List<Expression> partitionFilters) {
    PartitionValues values = PartitionValues.asQueried(session, table.partitionColumns());
    TableFiles listing =
        new TableFiles(
            new Metastore(session),
            table,
            new PartitionSelector(values, NullPartition.filtersByName(partitionFilters, values)),
            SharedConfiguration.onDriver(session));
    ZoneId zone = StoredTime.sessionZone(session);
    List<ScanFile> files = new ArrayList<>();
    for (FolderFiles listed : listing.list()) {
      Folder folder = listed.folder();
      if (!SupportedTables.isSupported(folder)) {
        throw PartitionErrors.foreignInputFormat(
            folder.describe(), folder.descriptor().getInputFormat());
      }
      InternalRow partition = values.parse(folder.values());
      Optional<LayoutClaim> claim = LayoutClaim.of(folder, zone);
      Map<DataFile, FileFacts> proven =
          claim.flatMap(layout -> LayoutProof.verify(listed, layout)).orElse(emptyMap());
      Optional<SkewedFolders> skew = SkewedFolders.of(session, folder);
      Set<String> subfolders =
          skew.isPresent() ? SkewedFolders.subfoldersOf(listed) : Collections.emptySet();
      for (DataFile file : listed.files()) {
        if (file.length() > 0) {
          ScanFile scanned =
              new ScanFile(file, folder.storage(), partition)
                  .claiming(claim.orElse(null), proven.get(file));
          String subfolder = SkewedFolders.subfolderOf(file, folder);
          skew.ifPresent(
              folders ->
                  scanned.inFolder(filters -> folders.mayPass(subfolder, subfolders, filters)));
          files.add(scanned);
        }
      }
    }
    return files;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MetastoreSource && name().equals(((MetastoreSource) other).name());
  }

  @Override
  public int hashCode() {
    return name().hashCode();
  }
}

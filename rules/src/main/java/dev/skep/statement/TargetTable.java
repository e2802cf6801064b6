package dev.skep.statement;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import dev.skep.commit.Commit;
import dev.skep.commit.Disposal;
import dev.skep.commit.FolderFiles;
import dev.skep.commit.MetastoreChanges;
import dev.skep.commit.TableFiles;
import dev.skep.error.PartitionErrors;
import dev.skep.metastore.HiveTable;
import dev.skep.metastore.Metastore;
import dev.skep.metastore.SupportedTables;
import dev.skep.partition.PartitionSelector;
import dev.skep.partition.PartitionSpec;
import dev.skep.partition.PartitionValues;
import dev.skep.spark.Caches;
import dev.skep.spark.SharedConfiguration;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;

/** The Hive table that a statement is about, as it is when the statement runs. */
public final class TargetTable {
  private final SparkSession session;
  private final CatalogTable described;
  private final Metastore metastore;

  public TargetTable(SparkSession session, CatalogTable described) {
    this.session = session;
    this.described = described;
    this.metastore = new Metastore(session);
  }

  public SparkSession session() {
    return session;
  }

  public CatalogTable described() {
    return described;
  }

  public Metastore metastore() {
    return metastore;
  }

  public Configuration conf() {
    return SharedConfiguration.onDriver(session);
  }

  public HiveTable load() {
    return metastore.table(described);
  }

  /** For a statement that changes the table, which must not build on a dead writer's work. */
  public HiveTable loadForChange() {
    SupportedTables.refuseTransactional(described);
    Commit.recover(session, load());
    return load();
  }

  public PartitionValues values(HiveTable table) {
    return new PartitionValues(session, table.partitionColumns());
  }

  public PartitionSelector selector(HiveTable table, PartitionSpec spec) {
    return spec.selector(table.qualifiedName(), values(table));
  }

  public List<Partition> matching(HiveTable table, PartitionSpec spec) {
    PartitionSelector selector = selector(table, spec);
    return table.isPartitioned() ? selector.fetch(metastore, table) : emptyList();
  }

  /** The same, but a clause that matches nothing is an error. */
  public List<Partition> existing(HiveTable table, PartitionSpec spec) {
    List<Partition> found = matching(table, spec);
    if (found.isEmpty() && !spec.isAll()) {
      throw PartitionErrors.notFound(table.qualifiedName(), spec.toString());
    }
    return found;
  }

  /** The matching partitions, or the unpartitioned table, with their files. */
  public List<FolderFiles> list(HiveTable table, PartitionSpec spec) {
    List<FolderFiles> listed =
        new TableFiles(metastore, table, selector(table, spec), conf()).list();
    if (listed.isEmpty() && !spec.isAll()) {
      throw PartitionErrors.notFound(table.qualifiedName(), spec.toString());
    }
    return listed;
  }

  /** Makes changes that move no files. */
  public void alter(BiConsumer<HiveTable, MetastoreChanges> edit) {
    HiveTable table = loadForChange();
    MetastoreChanges changes = new MetastoreChanges();
    edit.accept(table, changes);
    changes.applyOrUndo(metastore);
    Caches.refresh(session, table.identifier());
  }

  /** Makes changes under the table's lock, all or nothing. */
  public void commit(Disposal disposal, BiConsumer<HiveTable, Commit> edit) {
    SupportedTables.refuseTransactional(described);
    Commit.run(session, singletonList(load()), disposal, commit -> edit.accept(load(), commit));
  }
}

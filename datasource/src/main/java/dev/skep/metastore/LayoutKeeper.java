package dev.skep.metastore;

import dev.skep.error.SessionErrors;
import dev.skep.spark.HiveClientAccess;
import dev.skep.spark.Scala;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.thrift.TException;

/**
 * Spark's catalog model has no place for a descending sort order, skew, or a partition's own
 * buckets and columns, so its statements would erase them. This puts them back on the way to the
 * metastore.
 */
public final class LayoutKeeper implements HiveClientAccess.Editor {
  private static final ThreadLocal<Consumer<Table>> ON_CREATE =
      ThreadLocal.withInitial(() -> table -> {});

  private final SparkSession session;

  private LayoutKeeper(SparkSession session) {
    this.session = session;
  }

  /**
   * Runs one of Spark's commands, and edits the table that it creates before the metastore sees it.
   * Says whether it created one.
   */
  public static boolean whileCreating(
      SparkSession session, TableIdentifier name, Consumer<Table> edit, Runnable command) {
    SessionCatalog catalog = session.sessionState().catalog();
    boolean existed = catalog.tableExists(name);
    AtomicBoolean edited = new AtomicBoolean();
    Consumer<Table> outer = ON_CREATE.get();
    install(session);
    ON_CREATE.set(outer.andThen(edit).andThen(table -> edited.set(true)));
    try {
      command.run();
    } finally {
      ON_CREATE.set(outer);
    }
    if (!existed && !edited.get()) {
      // Spark has reconnected in the middle of the command, so the table lacks what the edit gives.
      String database = Scala.optional(name.database()).orElseGet(catalog::getCurrentDatabase);
      new Metastore(session)
          .update(client -> client.dropTable(database, name.table(), false, true));
      throw SessionErrors.metastoreFailed(
          new IOException(
              "The connection was lost while " + name + " was created. Run the statement again."));
    }
    return edited.get();
  }

  /** Call it before any of Spark's commands: Spark makes a new client after a lost connection. */
  public static void install(SparkSession session) {
    HiveClientAccess.watch(session, new LayoutKeeper(session));
  }

  @Override
  public void fetched(Table table) {
    FetchedTables.remember(session, table);
  }

  @Override
  public boolean edits(String method) {
    return StringUtils.startsWithAny(
        method,
        "createTable",
        "alter_table",
        "alter_partition",
        "add_partition",
        "renamePartition");
  }

  @Override
  public void edit(String method, List<Object> arguments, IMetaStoreClient client)
      throws TException {
    FetchedTables.forget();
    if (method.startsWith("createTable")) {
      ON_CREATE.get().accept((Table) arguments.get(0));
      return;
    }
    List<Partition> partitions = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Object argument = arguments.get(i);
      if (argument instanceof Table) {
        // The old database and table name come just before the new table.
        Table stored =
            client.getTable((String) arguments.get(i - 2), (String) arguments.get(i - 1));
        keep(stored.getSd(), ((Table) argument).getSd());
      }
      Stream<?> items =
          argument instanceof List ? ((List<?>) argument).stream() : Stream.of(argument);
      items.filter(Partition.class::isInstance).map(Partition.class::cast).forEach(partitions::add);
    }
    if (!partitions.isEmpty()) {
      keep(method, partitions, client);
    }
  }

  private static void keep(String method, List<Partition> partitions, IMetaStoreClient client)
      throws TException {
    Table table = client.getTable(partitions.get(0).getDbName(), partitions.get(0).getTableName());
    Map<List<String>, StorageDescriptor> stored = new HashMap<>();
    if (method.startsWith("alter")) {
      List<String> names = new ArrayList<>();
      for (Partition partition : partitions) {
        names.add(Warehouse.makePartName(table.getPartitionKeys(), partition.getValues()));
      }
      client
          .getPartitionsByNames(table.getDbName(), table.getTableName(), names)
          .forEach(old -> stored.put(old.getValues(), old.getSd()));
    }
    for (Partition partition : partitions) {
      StorageDescriptor old = stored.getOrDefault(partition.getValues(), table.getSd());
      StorageDescriptor sent = partition.getSd();
      if (sent != null) {
        sent.setCols(old.getCols());
        sent.setBucketCols(old.getBucketCols());
        sent.setNumBuckets(old.getNumBuckets());
        keep(old, sent);
      }
    }
  }

  private static void keep(StorageDescriptor stored, StorageDescriptor sent) {
    if (sent.getSortColsSize() == 0
        && Objects.equals(sent.getBucketCols(), stored.getBucketCols())) {
      sent.setSortCols(stored.getSortCols());
    }
    sent.setSkewedInfo(stored.getSkewedInfo());
    sent.setStoredAsSubDirectories(stored.isStoredAsSubDirectories());
  }
}

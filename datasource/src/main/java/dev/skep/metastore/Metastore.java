package dev.skep.metastore;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.skep.error.SessionErrors;
import dev.skep.settings.HiveSettings;
import dev.skep.settings.Setting;
import dev.skep.spark.HiveClientAccess;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.collections4.ListUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.DropPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.RequestPartsSpec;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.thrift.TException;

/** The Hive metastore, in Hive's own objects, through the client that Spark already holds. */
public class Metastore {
  /** Partitions in one call; Hive's own default for {@code hive.metastore.batch.retrieve.max}. */
  private static final int BATCH = 300;

  private static final short ALL = -1;

  private final SparkSession session;

  /** One use of the client. Spark may run it again after a lost connection. */
  public interface Call<T> {
    T on(IMetaStoreClient client) throws TException;
  }

  /** A use of the client that has no result. */
  public interface Update {
    void on(IMetaStoreClient client) throws TException;
  }

  public Metastore(SparkSession session) {
    this.session = session;
  }

  public <T> T call(Call<T> call) {
    return HiveClientAccess.withClient(
        session,
        client -> {
          FetchedTables.forget();
          try {
            return call.on(client);
          } catch (TException failure) {
            throw SessionErrors.metastoreFailed(failure);
          }
        });
  }

  public void update(Update update) {
    call(
        client -> {
          update.on(client);
          return update;
        });
  }

  public HiveTable table(CatalogTable described) {
    return new HiveTable(rawTable(described.database(), described.identifier().table()), described);
  }

  /** For a scan, which may use what Spark has just fetched. */
  public HiveTable tableToRead(CatalogTable described) {
    Optional<Table> fetched =
        FetchedTables.find(session, described.database(), described.identifier().table());
    if (fetched.isPresent()) {
      return new HiveTable(fetched.get(), described);
    }
    LayoutKeeper.install(session);
    return table(described);
  }

  public HiveTable table(String database, String name) {
    return table(session.sharedState().externalCatalog().getTable(database, name));
  }

  public HiveTable reload(HiveTable table) {
    return table.with(rawTable(table.database(), table.name()));
  }

  public Table rawTable(String database, String name) {
    return call(client -> client.getTable(database, name));
  }

  /** Empty if the database has just been dropped. */
  public Optional<Path> databaseLocation(String name) {
    return call(
        client -> {
          try {
            return Optional.of(new Path(client.getDatabase(name).getLocationUri()));
          } catch (NoSuchObjectException dropped) {
            return Optional.empty();
          }
        });
  }

  /** Every partition's name, such as {@code day=1/hour=07}. */
  public List<String> partitionNames(HiveTable table) {
    return call(client -> client.listPartitionNames(table.database(), table.name(), ALL));
  }

  /** The partitions that exist among those named. */
  public List<Partition> partitions(HiveTable table, List<String> names) {
    return partitions(table.database(), table.name(), names);
  }

  /** The partitions that exist among those with these values, by their values. */
  public Map<List<String>, Partition> partitionsByValues(
      HiveTable table, Collection<List<String>> values) {
    return partitions(table, values.stream().map(table::partitionName).collect(toList())).stream()
        .collect(toMap(Partition::getValues, partition -> partition));
  }

  public List<Partition> partitions(String database, String table, List<String> names) {
    List<Partition> found = new ArrayList<>();
    for (List<String> batch : ListUtils.partition(names, BATCH)) {
      found.addAll(
          call(client -> client.getPartitionsByNames(database, table, new ArrayList<>(batch))));
    }
    return found;
  }

  /** Empty if the metastore cannot evaluate the filter, as some cannot for numbers. */
  public Optional<List<Partition>> partitionsByFilter(HiveTable table, String filter) {
    return call(
        client -> {
          try {
            return Optional.of(
                client.listPartitionsByFilter(table.database(), table.name(), filter, ALL));
          } catch (MetaException unsupported) {
            return Optional.empty();
          }
        });
  }

  public void addPartitions(List<Partition> partitions) {
    for (List<Partition> batch : batches(partitions)) {
      update(client -> client.add_partitions(new ArrayList<>(batch)));
    }
  }

  public void alterPartitions(List<Partition> partitions) {
    for (List<Partition> batch : batches(partitions)) {
      Partition first = batch.get(0);
      update(
          client ->
              client.alter_partitions(
                  first.getDbName(),
                  first.getTableName(),
                  new ArrayList<>(batch),
                  keepStatistics()));
    }
  }

  /** One call takes the partitions of one table only. */
  private static List<List<Partition>> batches(List<Partition> partitions) {
    return partitions.stream()
        .collect(
            groupingBy(
                partition -> Arrays.asList(partition.getDbName(), partition.getTableName()),
                LinkedHashMap::new,
                toList()))
        .values()
        .stream()
        .flatMap(ofTable -> ListUtils.partition(ofTable, BATCH).stream())
        .collect(toList());
  }

  /** Leaves the files alone. */
  public void dropPartitions(String database, String table, List<String> names) {
    for (List<String> batch : ListUtils.partition(names, BATCH)) {
      DropPartitionsRequest request =
          new DropPartitionsRequest(
              database, table, RequestPartsSpec.names(new ArrayList<>(batch)));
      request.setDeleteData(false);
      request.setIfExists(false);
      request.setNeedResult(false);
      update(client -> HiveClientAccess.thriftInterface(client).drop_partitions_req(request));
    }
  }

  public void alterTable(Table table) {
    Setting<Boolean> check = HiveSettings.CHECK_COLUMN_CHANGES;
    Optional<String> given = check.given(session).map(Object::toString);
    update(
        client -> {
          // An embedded metastore takes the session's value, as in Hive. All sessions share it.
          Configuration conf = HiveClientAccess.configuration(client);
          String before = conf.get(check.key(), check.defaultText());
          conf.set(check.key(), given.orElse(before));
          try {
            client.alter_table_with_environmentContext(
                table.getDbName(), table.getTableName(), table, keepStatistics());
          } finally {
            conf.set(check.key(), before);
          }
        });
  }

  /** Without this the metastore lists each folder again, and overrides the statistics given. */
  private static EnvironmentContext keepStatistics() {
    EnvironmentContext context = new EnvironmentContext();
    context.putToProperties(StatsSetupConst.DO_NOT_UPDATE_STATS, StatsSetupConst.TRUE);
    return context;
  }
}

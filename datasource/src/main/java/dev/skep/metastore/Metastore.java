package dev.skep.metastore;

import dev.skep.error.SessionErrors;
import dev.skep.spark.HiveClientAccess;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.thrift.TException;

/** The Hive metastore, in Hive's own objects, through the client that Spark already holds. */
public class Metastore {
  /** Partitions in one call; Hive's own default for {@code hive.metastore.batch.retrieve.max}. */
  public static final int BATCH = 300;

  private final SparkSession session;

  /** One use of the client. Spark may run it again after a lost connection. */
  public interface Call<T> {
    T on(IMetaStoreClient client) throws TException;
  }

  public Metastore(SparkSession session) {
    this.session = session;
  }

  public <T> T call(Call<T> call) {
    return HiveClientAccess.withClient(
        session,
        client -> {
          try {
            return call.on(client);
          } catch (TException failure) {
            throw SessionErrors.metastoreFailed(failure);
          }
        });
  }

  public HiveTable table(TableIdentifier name) {
    return table(name.database().get(), name.table());
  }

  public HiveTable table(String database, String name) {
    return new HiveTable(call(client -> client.getTable(database, name)));
  }

  /** Every partition's name, such as {@code day=1/hour=07}. */
  public List<String> partitionNames(HiveTable table) {
    return call(client -> client.listPartitionNames(table.database(), table.name(), (short) -1));
  }

  /** The partitions that exist among those named. */
  public List<Partition> partitions(HiveTable table, List<String> names) {
    List<Partition> found = new ArrayList<>();
    for (int from = 0; from < names.size(); from += BATCH) {
      List<String> batch =
          new ArrayList<>(names.subList(from, Math.min(names.size(), from + BATCH)));
      found.addAll(
          call(client -> client.getPartitionsByNames(table.database(), table.name(), batch)));
    }
    return found;
  }
}

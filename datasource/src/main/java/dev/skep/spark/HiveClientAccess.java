package dev.skep.spark;

import java.lang.reflect.Method;
import java.util.function.Function;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.hive.HiveExternalCatalog;
import org.apache.spark.sql.hive.client.HiveClient;

/** Reaches the metastore client inside Spark's Hive catalog. */
public final class HiveClientAccess {
  private HiveClientAccess() {}

  public static boolean isAvailable(SparkSession session) {
    return "hive".equals(session.sharedState().conf().get("spark.sql.catalogImplementation", ""));
  }

  /** Runs the work under Spark's lock on the client, with the client's class loader. */
  public static <T> T withClient(SparkSession session, Function<IMetaStoreClient, T> work) {
    ExternalCatalog catalog = session.sharedState().externalCatalog().unwrapped();
    HiveClient hive = ((HiveExternalCatalog) catalog).client();
    return hive.withHiveState(() -> work.apply(clientOf(hive)));
  }

  private static IMetaStoreClient clientOf(HiveClient hive) {
    try {
      Method accessor = hive.getClass().getDeclaredMethod("msClient");
      accessor.setAccessible(true);
      return (IMetaStoreClient) accessor.invoke(hive);
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError("Spark's Hive client has no metastore client", failure);
    }
  }
}

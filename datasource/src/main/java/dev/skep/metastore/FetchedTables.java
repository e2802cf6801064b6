package dev.skep.metastore;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.commons.collections4.map.LRUMap;
import org.apache.commons.collections4.map.PassiveExpiringMap;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.spark.sql.SparkSession;

/**
 * The tables that Spark has fetched in the last second, to analyse a statement. Fetching one again
 * to scan it would take a tenth of a small query's time. Spark fetches a table anew for every
 * statement, and any call that may alter one through this driver empties this.
 */
final class FetchedTables {
  private static final Map<List<?>, Table> TABLES =
      Collections.synchronizedMap(
          new PassiveExpiringMap<>(1, TimeUnit.SECONDS, new LRUMap<List<?>, Table>()));

  private FetchedTables() {}

  /** Keeps a copy, because Spark goes on to edit the object that it was given. */
  static void remember(SparkSession session, Table table) {
    TABLES.put(key(session, table.getDbName(), table.getTableName()), table.deepCopy());
  }

  /** The result is shared, so it must not be changed. */
  static Optional<Table> find(SparkSession session, String database, String name) {
    return Optional.ofNullable(TABLES.get(key(session, database, name)));
  }

  static void forget() {
    TABLES.clear();
  }

  private static List<?> key(SparkSession session, String database, String name) {
    return Arrays.asList(session.sharedState(), database, name);
  }
}

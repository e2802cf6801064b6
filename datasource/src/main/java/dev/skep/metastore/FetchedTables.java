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
 * The tables that Spark has fetched a moment ago, to analyse a statement. Fetching one again to
 * scan it would take a tenth of a small query's time. Any change through this driver empties it.
 */
final class FetchedTables {
  private static final Map<List<?>, Table> TABLES =
      Collections.synchronizedMap(
          new PassiveExpiringMap<>(1, TimeUnit.SECONDS, new LRUMap<List<?>, Table>()));

  private FetchedTables() {}

  static void remember(SparkSession session, Table table) {
    TABLES.put(key(session, table.getDbName(), table.getTableName()), table.deepCopy());
  }

  static Optional<Table> find(SparkSession session, String database, String name) {
    return Optional.ofNullable(TABLES.get(key(session, database, name))).map(Table::deepCopy);
  }

  static void forget() {
    TABLES.clear();
  }

  private static List<?> key(SparkSession session, String database, String name) {
    return Arrays.asList(session.sharedState(), database, name);
  }
}

package dev.skep.spark;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;

/** What Spark remembers about tables. */
public final class Caches {
  private Caches() {}

  /** Forgets a table's files and metadata, and caches again any query that used them. */
  public static void refresh(SparkSession session, TableIdentifier table) {
    if (session.sharedState().cacheManager().isEmpty()) {
      // Spark's full refresh would list the table just to forget it.
      session.sessionState().catalog().refreshTable(table);

    } else {
      session.catalog().refreshTable(table.quotedString());
    }
  }
}

package dev.skep.rule;

import dev.skep.metastore.SupportedTables;
import dev.skep.spark.Scala;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.NoSuchDatabaseException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.connector.catalog.CatalogManager;

/** Looks up the tables that statements name. */
public final class TableNames {
  private TableNames() {}

  /** Empty for a name in another catalog, and for a temporary view. */
  public static Optional<TableIdentifier> inSessionCatalog(
      SparkSession session, List<String> name) {
    CatalogManager catalogs = session.sessionState().catalogManager();
    boolean named = name.size() > 1 && catalogs.isCatalogRegistered(name.get(0));
    String catalog = named ? name.get(0) : catalogs.currentCatalog().name();
    List<String> rest = name.subList(named ? 1 : 0, name.size());
    if (!catalog.equalsIgnoreCase(CatalogManager.SESSION_CATALOG_NAME())
        || rest.size() > 2
        || session.sessionState().catalog().isTempView(Scala.seq(name))) {
      return Optional.empty();
    }
    String database =
        rest.size() == 2 ? rest.get(0) : session.sessionState().catalog().getCurrentDatabase();
    return Optional.of(new TableIdentifier(rest.get(rest.size() - 1), Scala.some(database)));
  }

  public static Optional<CatalogTable> table(SparkSession session, List<String> name) {
    SessionCatalog catalog = session.sessionState().catalog();
    return inSessionCatalog(session, name)
        .filter(table -> table.table().matches("\\w+"))
        .flatMap(table -> described(catalog, table))
        .map(table -> HiddenTables.check(session, table));
  }

  private static Optional<CatalogTable> described(SessionCatalog catalog, TableIdentifier table) {
    try {
      return Optional.of(catalog.getTableMetadata(table));
    } catch (NoSuchDatabaseException | NoSuchTableException missing) {
      return Optional.empty();
    }
  }

  /** The table, if it exists and is one that Skep reads and writes. */
  public static Optional<CatalogTable> hiveTable(SparkSession session, List<String> name) {
    return table(session, name).filter(SupportedTables::isSupported);
  }
}

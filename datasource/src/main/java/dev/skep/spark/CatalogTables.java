package dev.skep.spark;

import org.apache.commons.lang3.function.Failable;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;

/** Copies of Spark's catalog objects, whose own {@code copy} needs Scala's named arguments. */
public final class CatalogTables {
  private CatalogTables() {}

  /** A copy with one of the table's fields, found by identity, replaced. */
  public static CatalogTable with(CatalogTable table, Object old, Object replacement) {
    Object[] fields = Scala.fieldsWith(table, old, replacement);
    return (CatalogTable)
        Failable.call(() -> CatalogTable.class.getConstructors()[0].newInstance(fields));
  }
}

package dev.skep.spark;

import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.function.Failable;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.types.StructType;

/** Copies of Spark's catalog objects, whose own {@code copy} needs Scala's named arguments. */
public final class CatalogTables {
  private CatalogTables() {}

  public static CatalogStorageFormat withProperties(
      CatalogStorageFormat storage, Map<String, String> properties) {
    return new CatalogStorageFormat(
        storage.locationUri(),
        storage.inputFormat(),
        storage.outputFormat(),
        storage.serde(),
        storage.compressed(),
        Scala.map(properties));
  }

  public static CatalogTable withSchema(CatalogTable table, StructType schema) {
    Object[] fields =
        IntStream.range(0, table.productArity())
            .mapToObj(table::productElement)
            .map(field -> field instanceof StructType ? schema : field)
            .toArray();
    return (CatalogTable)
        Failable.call(() -> CatalogTable.class.getConstructors()[0].newInstance(fields));
  }
}

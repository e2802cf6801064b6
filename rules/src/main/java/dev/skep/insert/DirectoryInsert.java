package dev.skep.insert;

import dev.skep.format.Storage;
import dev.skep.format.serde.Serde;
import dev.skep.format.value.ColumnTypes;
import dev.skep.spark.Scala;
import dev.skep.write.DirectoryDestination;
import dev.skep.write.Output;
import dev.skep.write.WriteJob;
import dev.skep.write.WriteLimits;
import java.io.File;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoDir;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.AnsiIntervalType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructType;

/** Plans an INSERT OVERWRITE [LOCAL] DIRECTORY. */
final class DirectoryInsert {
  private DirectoryInsert() {}

  static LogicalPlan plan(SparkSession session, InsertIntoDir insert) {
    CatalogStorageFormat format = insert.storage();
    String inputFormat = format.inputFormat().get();
    boolean namesMatter = !format.serde().contains(Serde.LAZY_SIMPLE);
    StructType columns = new StructType();
    for (Attribute column : Scala.list(insert.child().output())) {
      boolean usable =
          namesMatter
              && column.name().matches("\\w+")
              && ColumnTypes.indexOf(columns, column.name()) < 0;
      DataType type =
          ColumnTypes.replaceLeaves(
              column.dataType(),
              leaf ->
                  leaf instanceof NullType || leaf instanceof AnsiIntervalType
                      ? DataTypes.StringType
                      : leaf);
      columns = columns.add(usable ? column.name() : "_col" + columns.size(), type);
    }
    Storage storage =
        new Storage(
            inputFormat,
            format.outputFormat().get(),
            format.serde().get(),
            Scala.javaMap(format.properties()),
            columns);
    Path directory = new Path(format.locationUri().get());
    if (insert.isLocal()) {
      directory = new Path(new File(directory.toUri().getPath()).getAbsoluteFile().toURI());
    }
    Output output = Output.plain(session, storage);
    // The writer goes by position, and a projection that only renames would copy every row.
    boolean fits = DataType.equalsStructurally(columns, insert.child().schema(), true);
    LogicalPlan converted =
        fits
            ? insert.child()
            : new Project(
                Scala.seq(
                    new InsertColumns(session, directory.toString(), columns, insert.child())
                        .byPosition()),
                insert.child());
    return new WriteJob(
            output,
            new StructType(),
            WriteLimits.given(session),
            new DirectoryDestination(output, directory, insert.child()))
        .plan(converted);
  }
}

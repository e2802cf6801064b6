package dev.skep.statement.table;

import dev.skep.bucket.BucketingVersion;
import dev.skep.error.TableErrors;
import dev.skep.format.serde.Serde;
import dev.skep.insert.InsertColumns;
import dev.skep.insert.TableInsert;
import dev.skep.metastore.LayoutKeeper;
import dev.skep.metastore.SupportedTables;
import dev.skep.rule.SkepCommand;
import dev.skep.rule.SkepRule;
import dev.skep.settings.SkepSettings;
import dev.skep.spark.CatalogTables;
import dev.skep.spark.Plans;
import dev.skep.spark.Scala;
import dev.skep.spark.SharedConfiguration;
import dev.skep.write.TableDestination;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.execution.command.CreateTableCommand;
import org.apache.spark.sql.execution.command.DataWritingCommand;
import org.apache.spark.sql.execution.command.SetCommand;
import org.apache.spark.sql.hive.execution.CreateHiveTableAsSelectCommand;
import org.apache.spark.sql.types.StructType;

/**
 * Creates Hive tables as Hive does: with a {@code bucketing_version}, with delimiters that every
 * Hive reads, over a folder that may already hold files, and filled through Skep's connector.
 */
public final class CreateHiveTables extends SkepRule {
  public CreateHiveTables(SparkSession session) {
    super(session);
  }

  @Override
  protected LogicalPlan rewrite(LogicalPlan plan) {
    if (plan instanceof Command
        && !(plan instanceof SkepCommand
            || plan instanceof V2WriteCommand
            || plan instanceof SetCommand)) {
      LayoutKeeper.install(session);
    }
    if (plan instanceof CreateTableCommand
        && SupportedTables.isSupported(((CreateTableCommand) plan).table())) {
      CreateTableCommand command = (CreateTableCommand) plan;
      SupportedTables.refuseTransactional(command.table());
      return SkepCommand.of(
          "CreateHiveTable",
          () ->
              create(
                  command.table(),
                  command.ignoreIfExists() ? SaveMode.Ignore : SaveMode.ErrorIfExists));
    }
    if (plan instanceof CreateHiveTableAsSelectCommand
        && SupportedTables.isSupported(((CreateHiveTableAsSelectCommand) plan).tableDesc())) {
      CreateHiveTableAsSelectCommand command = (CreateHiveTableAsSelectCommand) plan;
      SupportedTables.refuseTransactional(command.tableDesc());
      return SkepCommand.of("CreateHiveTableAsSelect", () -> createAs(command))
          .showing(command.query());
    }
    return plan;
  }

  private void create(CatalogTable table, SaveMode mode) {
    Map<String, String> properties = Scala.javaMap(table.properties());
    BucketingVersion version =
        properties.containsKey(BucketingVersion.PROPERTY)
            ? versionIn(table, properties)
            : SkepSettings.BUCKETING_VERSION.in(session);
    LayoutKeeper.whileCreating(
        session,
        table.identifier(),
        created -> {
          created.putToParameters(BucketingVersion.PROPERTY, Integer.toString(version.number()));
          Map<String, String> serde = created.getSd().getSerdeInfo().getParameters();
          Stream.of(Serde.COLLECTION_DELIMITER, Serde.OLD_COLLECTION_DELIMITER)
              .map(serde::get)
              .filter(Objects::nonNull)
              .findFirst()
              .ifPresent(
                  delimiter -> {
                    serde.put(Serde.COLLECTION_DELIMITER, delimiter);
                    serde.put(Serde.OLD_COLLECTION_DELIMITER, delimiter);
                  });
        },
        () -> session.sessionState().catalog().createTable(table, mode == SaveMode.Ignore, false));
  }

  private static BucketingVersion versionIn(CatalogTable table, Map<String, String> properties) {
    String text = properties.getOrDefault(BucketingVersion.PROPERTY, "");
    try {
      return BucketingVersion.parse(text);
    } catch (IllegalArgumentException unknown) {
      throw TableErrors.unknownBucketingVersion(table.qualifiedName(), text);
    }
  }

  private void createAs(CreateHiveTableAsSelectCommand command) {
    SessionCatalog catalog = session.sessionState().catalog();
    CatalogTable table = command.tableDesc();
    if (catalog.tableExists(table.identifier())) {
      // Spark's command knows what each save mode does with a table that is there.
      command.run(session);
      return;
    }
    catalog.validateTableLocation(table);
    Scala.optional(table.storage().locationUri())
        .ifPresent(
            uri ->
                DataWritingCommand.assertEmptyRootPath(
                    uri, command.mode(), SharedConfiguration.onDriver(session)));
    create(CatalogTables.with(table, table.schema(), columnsOf(command)), SaveMode.ErrorIfExists);
    boolean filled = false;
    try {
      // saveAsTable in overwrite mode may be given a folder that holds files.
      TableDestination.Mode mode =
          command.mode() == SaveMode.Overwrite
              ? TableDestination.Mode.OVERWRITE
              : TableDestination.Mode.APPEND;
      TableInsert insert =
          new TableInsert(
              session, Failable.call(() -> catalog.getTableMetadata(table.identifier())));
      Plans.run(session, insert.plan(command.query(), InsertColumns::byPosition, mode));
      filled = true;
    } finally {
      if (!filled) {
        catalog.dropTable(table.identifier(), true, false);
      }
    }
  }

  private StructType columnsOf(CreateHiveTableAsSelectCommand command) {
    List<Attribute> output = Scala.list(command.query().output());
    List<Attribute> named = new ArrayList<>();
    for (int i = 0; i < output.size(); i++) {
      String name = command.outputColumnNames().apply(i);
      named.add(output.get(i).withName(ColumnNames.of(output.get(i), name, i)));
    }
    return CharVarcharUtils.getRawSchema(
        DataTypeUtils.fromAttributes(Scala.seq(named)), session.sessionState().conf());
  }
}

package dev.skep.syntax;

import dev.skep.bucket.BucketLayout;
import dev.skep.commit.Disposal;
import dev.skep.partition.PartitionSpec;
import dev.skep.statement.TableStatement;
import dev.skep.statement.bucket.Concatenate;
import dev.skep.statement.partition.Archiving;
import dev.skep.statement.partition.MovePartitions;
import dev.skep.statement.partition.PartitionAddition;
import dev.skep.statement.partition.PartitionCheck;
import dev.skep.statement.partition.PartitionDrop;
import dev.skep.statement.table.ColumnChange;
import dev.skep.statement.table.TableConstraints;
import dev.skep.statement.table.TableEdits;
import dev.skep.statement.table.TableRename;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** What may follow {@code ALTER TABLE name}. */
final class AlterTableSyntax {
  private final Tokens tokens;
  private final ClauseSyntax clauses;
  private final ParserInterface parser;

  AlterTableSyntax(Tokens tokens, ParserInterface parser) {
    this.tokens = tokens;
    this.clauses = new ClauseSyntax(tokens);
    this.parser = parser;
  }

  /** Null for a form that Spark already runs as Hive does. */
  @Nullable TableStatement parse() {
    if (tokens.at("DROP PARTITION (") || tokens.at("DROP IF EXISTS PARTITION")) {
      return drop();
    } else if (tokens.at("ADD PARTITION (") || tokens.at("ADD IF NOT EXISTS PARTITION")) {
      return add();
    } else if (tokens.accept("EXCHANGE")) {
      PartitionSpec spec = clauses.partition();
      tokens.expect("WITH TABLE");
      List<String> source = tokens.name();
      return TableStatement.of(target -> MovePartitions.exchange(target, source, spec));
    } else if (tokens.accept("ARCHIVE")) {
      PartitionSpec spec = clauses.partition();
      return TableStatement.running(
          "ArchivePartition", target -> new Archiving(target, spec).archive());
    } else if (tokens.accept("UNARCHIVE")) {
      PartitionSpec spec = clauses.partition();
      return TableStatement.running(
          "UnarchivePartition", target -> new Archiving(target, spec).unarchive());
    } else if (tokens.accept("TOUCH")) {
      return edit(clauses.optionalPartition(), descriptor -> {});
    } else if (tokens.accept("RECOVER PARTITIONS")) {
      return TableStatement.of(
          target -> new PartitionCheck(target).repair(EnumSet.of(PartitionCheck.Fix.ADD)));
    } else if (tokens.accept("SET TBLPROPERTIES")) {
      return properties();
    } else if (tokens.accept("SKEWED BY")) {
      return editTable(clauses.skew());
    } else if (tokens.accept("NOT SKEWED")) {
      return editTable(TableEdits::removeSkew);
    } else if (tokens.accept("NOT STORED AS DIRECTORIES")) {
      return editTable(TableEdits::removeSkewDirectories);
    } else if (tokens.accept("ADD") && !tokens.at("COLUMN")) {
      return tokens.at("CONSTRAINT")
          ? addConstraint()
          : tokens.accept("COLUMNS") ? columns(PartitionSpec.ALL, ColumnChange::add) : null;
    } else if (tokens.accept("PARTITION COLUMN (")) {
      StructField column = schema(tokens.position(), tokens.textUntil(")")).fields()[0];
      tokens.expect(")");
      return TableStatement.running(
          "AlterPartitionColumn", target -> TableEdits.setPartitionColumn(target, column));
    } else if (tokens.accept("RENAME TO")) {
      List<String> name = tokens.name();
      return name.size() == 2
          ? TableStatement.of(target -> TableRename.command(target, name.get(0), name.get(1)))
          : null;
    } else if (tokens.accept("SET OWNER USER")) {
      String owner = tokens.identifier();
      return editTable(table -> table.setOwner(owner));
    } else if (tokens.accept("DROP CONSTRAINT")) {
      String name = tokens.identifier();
      return TableStatement.running(
          "DropConstraint", target -> TableConstraints.drop(target, name));
    }
    return ofTableOrPartition(clauses.optionalPartition());
  }

  private @Nullable TableStatement ofTableOrPartition(PartitionSpec spec) {
    if (!spec.isAll() && tokens.accept("RENAME TO")) {
      PartitionSpec renamed = clauses.partition();
      return TableStatement.running(
              "RenamePartition", target -> MovePartitions.rename(target, spec, renamed))
          .orOnDelta(delta -> delta.renamePartition(spec, renamed));
    } else if (tokens.accept("CONCATENATE")) {
      return TableStatement.running("Concatenate", target -> Concatenate.run(target, spec));
    } else if (tokens.accept("UPDATE STATISTICS SET")) {
      Map<String, String> counts = TableProperties.parse(tokens).values();
      return TableStatement.running(
          "UpdateStatistics", target -> TableEdits.setStatistics(target, spec, counts));
    } else if (tokens.accept("CLUSTERED BY")) {
      BucketLayout layout = clauses.buckets();
      return edit(spec, descriptor -> TableEdits.setBuckets(descriptor, layout));
    } else if (tokens.accept("NOT CLUSTERED")) {
      return edit(spec, TableEdits::removeBuckets);
    } else if (tokens.accept("NOT SORTED")) {
      return edit(spec, descriptor -> descriptor.setSortCols(new ArrayList<>()));
    } else if (tokens.at("INTO")) {
      int count = clauses.bucketCount();
      return edit(spec, descriptor -> TableEdits.setBucketCount(descriptor, count));
    } else if (tokens.accept("SET FILEFORMAT")) {
      return edit(spec, fileFormat());
    } else if (tokens.accept("ADD COLUMNS")) {
      return columns(spec, ColumnChange::add);
    } else if (tokens.accept("REPLACE COLUMNS")) {
      return columns(spec, ColumnChange::replace);
    } else if (tokens.accept("CHANGE COLUMN") || tokens.accept("CHANGE")) {
      return changeColumn(spec);
    }
    return null;
  }

  private @Nullable TableStatement properties() {
    TableProperties properties = TableProperties.parse(tokens);
    return properties.suitsSpark()
        ? null
        : editTable(table -> TableEdits.setProperties(table, properties.values()));
  }

  private TableStatement drop() {
    tokens.expect("DROP");
    boolean ifExists = tokens.accept("IF EXISTS");
    List<PartitionSpec> specs = new ArrayList<>();
    do {
      specs.add(clauses.partitionRange());
    } while (tokens.accept(","));
    tokens.skipAnyOf("IGNORE PROTECTION");
    PartitionDrop drop =
        new PartitionDrop(
            specs,
            ifExists ? PartitionDrop.IfMissing.IGNORE : PartitionDrop.IfMissing.ASK_SETTING,
            tokens.accept("PURGE") ? Disposal.PURGE : Disposal.TRASH);
    return TableStatement.of(drop::command).orOnDelta(delta -> delta.dropPartitions(drop));
  }

  private TableStatement add() {
    tokens.expect("ADD");
    PartitionAddition addition =
        tokens.accept("IF NOT EXISTS") ? PartitionAddition.ifMissing() : PartitionAddition.ofNew();
    do {
      PartitionSpec spec = clauses.partition();
      addition.add(spec, tokens.accept("LOCATION") ? tokens.string() : null);
    } while (tokens.accept(",") || tokens.at("PARTITION"));
    return TableStatement.running("AddPartitions", addition::run);
  }

  private Consumer<StorageDescriptor> fileFormat() {
    if (!tokens.accept("INPUTFORMAT")) {
      return TableEdits.fileFormat(tokens.identifier());
    }
    String input = tokens.string();
    tokens.expect("OUTPUTFORMAT");
    String output = tokens.string();
    tokens.expect("SERDE");
    return TableEdits.fileFormat(input, output, tokens.string());
  }

  private TableStatement columns(PartitionSpec spec, Function<StructType, ColumnChange> change) {
    tokens.expect("(");
    StructType columns = schema(tokens.position(), tokens.textUntil(")"));
    tokens.expect(")");
    return cascading(spec, change.apply(columns));
  }

  private TableStatement changeColumn(PartitionSpec spec) {
    String old = tokens.identifier();
    int start = tokens.position();
    if (tokens.at("TYPE") || tokens.at("COMMENT")) {
      throw tokens.error("the column's new name");
    }
    String name = tokens.identifier();
    tokens.skipUntil(
        "CONSTRAINT", "NOT NULL", "DEFAULT", "CHECK (", "FIRST", "AFTER", "CASCADE", "RESTRICT");
    String definition = tokens.textFrom(start);
    TableConstraints constraints = new TableConstraints();
    ConstraintSyntax syntax = new ConstraintSyntax(tokens, constraints);
    if (spec.isAll() && syntax.atColumnConstraint()) {
      int constraint = tokens.position();
      syntax.parse(name);
      if (constraints.hasKeys()) {
        tokens.moveTo(constraint);
        throw tokens.error("NOT NULL, DEFAULT or CHECK, since a key needs ADD CONSTRAINT");
      }
      definition += " " + tokens.textUntil("FIRST", "AFTER", "CASCADE", "RESTRICT");
    }
    StructField column = schema(start, definition).fields()[0];
    String after =
        tokens.accept("FIRST") ? "" : tokens.accept("AFTER") ? tokens.identifier() : null;
    return cascading(spec, ColumnChange.change(old, column, after).with(constraints));
  }

  private StructType schema(int start, String text) {
    try {
      return parser.parseTableSchema(text);
    } catch (ParseException invalid) {
      tokens.moveTo(start);
      throw tokens.error("columns with their types");
    }
  }

  private TableStatement cascading(PartitionSpec spec, ColumnChange change) {
    if (!tokens.accept("RESTRICT") && tokens.accept("CASCADE")) {
      change.cascade();
    }
    return TableStatement.running("AlterColumns", target -> change.run(target, spec));
  }

  private TableStatement addConstraint() {
    TableConstraints constraints = new TableConstraints();
    new ConstraintSyntax(tokens, constraints).parse(null);
    return TableStatement.running("AddConstraint", constraints::addTo);
  }

  private static TableStatement edit(PartitionSpec spec, Consumer<StorageDescriptor> edit) {
    return TableStatement.running("AlterTable", target -> TableEdits.alter(target, spec, edit));
  }

  private static TableStatement editTable(Consumer<Table> edit) {
    return TableStatement.running(
        "AlterTable",
        target -> target.alter((table, changes) -> edit.accept(changes.alter(table))));
  }
}

package dev.skep.syntax;

import static java.util.Collections.emptyList;

import dev.skep.partition.PartitionSpec;
import dev.skep.statement.TableStatement;
import dev.skep.statement.bucket.BucketStatements;
import dev.skep.statement.load.LoadFiles;
import dev.skep.statement.load.LoadSource;
import dev.skep.statement.partition.PartitionCheck;
import dev.skep.statement.partition.ShowPartitions;
import dev.skep.statement.partition.Truncate;
import dev.skep.statement.table.ShowCreateTable;
import dev.skep.write.TableDestination;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.jspecify.annotations.Nullable;

/** The statements about one table, apart from CREATE TABLE. */
final class TableSyntax {
  private final Tokens tokens;
  private final ClauseSyntax clauses;
  private final ParserInterface parser;
  private List<String> table = emptyList();

  TableSyntax(Tokens tokens, ParserInterface parser) {
    this.tokens = tokens;
    this.clauses = new ClauseSyntax(tokens);
    this.parser = parser;
  }

  /** The table that the parsed statement names. */
  List<String> table() {
    return table;
  }

  /** Empty if it is not one of these statements. */
  Optional<TableStatement> parse() {
    Optional<TableStatement> statement = Optional.ofNullable(statement());
    statement.ifPresent(parsed -> tokens.expectEnd());
    return statement;
  }

  private @Nullable TableStatement statement() {
    if (tokens.accept("ALTER TABLE")) {
      table = tokens.name();
      return new AlterTableSyntax(tokens, parser).parse();
    } else if (tokens.accept("LOAD DATA")) {
      return load();
    } else if (tokens.accept("TRUNCATE TABLE") || tokens.accept("TRUNCATE")) {
      PartitionSpec spec = tableAndPartition();
      return TableStatement.of(target -> new Truncate(target, spec).command())
          .orOnDelta(delta -> delta.truncate(spec));
    } else if (tokens.accept("CHECK BUCKETS")) {
      PartitionSpec spec = tableAndPartition();
      return TableStatement.of(target -> new BucketStatements(target, spec).check())
          .orOnDelta(delta -> delta.buckets().check(spec));
    } else if (tokens.accept("REPAIR BUCKETS")) {
      PartitionSpec spec = tableAndPartition();
      return TableStatement.of(target -> new BucketStatements(target, spec).repair())
          .orOnDelta(delta -> delta.buckets().repair(spec));
    } else if (tokens.accept("SHOW PARTITIONS")) {
      PartitionSpec spec = tableAndPartition();
      return TableStatement.of(target -> ShowPartitions.command(target, spec))
          .orOnDelta(delta -> delta.showPartitions(spec));
    } else if (tokens.accept("SHOW CREATE TABLE")) {
      table = tokens.name();
      tokens.skipAnyOf("AS SERDE");
      return TableStatement.of(ShowCreateTable::command);
    } else if (tokens.accept("MSCK REPAIR TABLE") || tokens.accept("REPAIR TABLE")) {
      table = tokens.name();
      Set<PartitionCheck.Fix> fixes = fixes();
      return TableStatement.of(target -> new PartitionCheck(target).repair(fixes));
    } else if (tokens.accept("MSCK TABLE")) {
      table = tokens.name();
      tokens.skipAnyOf("ADD PARTITIONS", "DROP PARTITIONS", "SYNC PARTITIONS");
      return TableStatement.of(target -> new PartitionCheck(target).report());
    }
    return null;
  }

  private PartitionSpec tableAndPartition() {
    table = tokens.name();
    return clauses.optionalPartition();
  }

  private Set<PartitionCheck.Fix> fixes() {
    if (tokens.accept("SYNC PARTITIONS")) {
      return EnumSet.allOf(PartitionCheck.Fix.class);
    }
    return EnumSet.of(
        !tokens.accept("ADD PARTITIONS") && tokens.accept("DROP PARTITIONS")
            ? PartitionCheck.Fix.DROP
            : PartitionCheck.Fix.ADD);
  }

  private TableStatement load() {
    boolean local = tokens.accept("LOCAL");
    tokens.expect("INPATH");
    String path = tokens.string();
    TableDestination.Mode mode =
        tokens.accept("OVERWRITE") ? TableDestination.Mode.OVERWRITE : TableDestination.Mode.APPEND;
    tokens.expect("INTO TABLE");
    PartitionSpec spec = tableAndPartition();
    LoadSource source = local ? LoadSource.local(path) : LoadSource.shared(path);
    if (tokens.accept("INPUTFORMAT")) {
      String inputFormat = tokens.string();
      tokens.expect("SERDE");
      source.readAs(inputFormat, tokens.string());
    }
    return TableStatement.of(target -> new LoadFiles(target, source, spec, mode).command())
        .orOnDelta(delta -> delta.load(source, spec, mode));
  }
}

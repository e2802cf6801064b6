package dev.skep.syntax;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import dev.skep.bucket.BucketLayout;
import dev.skep.bucket.BucketingVersion;
import dev.skep.bucket.SortColumn;
import dev.skep.error.TableErrors;
import dev.skep.partition.PartitionSpec;
import dev.skep.statement.table.TableEdits;
import dev.skep.write.WriteLimits;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.SkewedInfo;
import org.apache.hadoop.hive.metastore.api.Table;

/** The clauses that several statements share. */
final class ClauseSyntax {
  private final Tokens tokens;

  ClauseSyntax(Tokens tokens) {
    this.tokens = tokens;
  }

  PartitionSpec optionalPartition() {
    return tokens.at("PARTITION") ? partition() : PartitionSpec.ALL;
  }

  /** {@code PARTITION (a='1', b)} */
  PartitionSpec partition() {
    tokens.expect("PARTITION");
    return new PartitionSpec(
        tokens.list(
            () -> {
              String column = tokens.identifier();
              return tokens.accept("=") || tokens.accept("==")
                  ? term(column, "=")
                  : new PartitionSpec.Term(column, "", null);
            }));
  }

  /** {@code PARTITION (a='1', b<2)} */
  PartitionSpec partitionRange() {
    tokens.expect("PARTITION");
    return new PartitionSpec(
        tokens.list(
            () -> {
              String column = tokens.identifier();
              String operator =
                  Stream.of("=", "==", "!=", "<>", "<", "<=", ">", ">=")
                      .filter(tokens::accept)
                      .findFirst()
                      .orElseThrow(() -> tokens.error("a comparison"));
              return term(
                  column, operator.equals("==") ? "=" : operator.equals("<>") ? "!=" : operator);
            }));
  }

  private PartitionSpec.Term term(String column, String operator) {
    return new PartitionSpec.Term(
        column, operator, tokens.accept("NULL") ? null : tokens.constant());
  }

  /** What follows CLUSTERED BY. The version is a stand-in, since a table property decides that. */
  BucketLayout buckets() {
    List<String> keys = tokens.list(tokens::identifier);
    List<SortColumn> order =
        tokens.accept("SORTED BY") ? tokens.list(this::sortColumn) : emptyList();
    return new BucketLayout(BucketingVersion.V1, keys, bucketCount(), order);
  }

  private SortColumn sortColumn() {
    String name = tokens.identifier();
    boolean descends = !tokens.accept("ASC") && tokens.accept("DESC");
    tokens.skipAnyOf(descends ? "NULLS LAST" : "NULLS FIRST");
    return descends ? SortColumn.descending(name) : SortColumn.ascending(name);
  }

  int bucketCount() {
    tokens.expect("INTO");
    int count = tokens.integer();
    tokens.expect("BUCKETS");
    if (count == 0) {
      throw TableErrors.noBuckets();
    }
    WriteLimits.checkParts("buckets", count);
    return count;
  }

  /** What follows SKEWED BY, as an edit to a table. */
  Consumer<Table> skew() {
    List<String> columns = tokens.list(() -> tokens.identifier().toLowerCase(Locale.ROOT));
    tokens.expect("ON");
    List<List<String>> values =
        tokens.list(
            () ->
                tokens.at("(") ? tokens.list(tokens::constant) : singletonList(tokens.constant()));
    for (List<String> combination : values) {
      if (combination.size() != columns.size()) {
        throw TableErrors.wrongSkewValues(columns, combination);
      }
    }
    boolean directories = tokens.accept("STORED AS DIRECTORIES");
    return table -> {
      TableEdits.checkColumns(table, columns);
      // The metastore compares these with the column names before it puts those in lower case.
      table
          .getSd()
          .getCols()
          .forEach(column -> column.setName(column.getName().toLowerCase(Locale.ROOT)));
      table.getSd().setSkewedInfo(new SkewedInfo(columns, values, new HashMap<>()));
      table.getSd().setStoredAsSubDirectories(directories);
    };
  }
}

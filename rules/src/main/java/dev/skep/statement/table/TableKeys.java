package dev.skep.statement.table;

import static java.util.Collections.emptyMap;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.skep.metastore.HiveTable;
import dev.skep.metastore.Metastore;
import dev.skep.statement.TargetTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.ForeignKeysRequest;
import org.apache.hadoop.hive.metastore.api.PrimaryKeysRequest;
import org.apache.hadoop.hive.metastore.api.SQLForeignKey;
import org.apache.hadoop.hive.metastore.api.SQLPrimaryKey;
import org.apache.spark.sql.catalyst.util.QuotingUtils;

/** The primary and foreign keys that the metastore holds for a table. */
final class TableKeys {
  private final Metastore metastore;
  private final HiveTable table;
  private final List<SQLPrimaryKey> primary;
  private final List<List<SQLForeignKey>> foreign;

  TableKeys(Metastore metastore, HiveTable table) {
    this.metastore = metastore;
    this.table = table;
    this.primary =
        new ArrayList<>(
            metastore.call(
                client ->
                    client.getPrimaryKeys(new PrimaryKeysRequest(table.database(), table.name()))));
    this.primary.sort(Comparator.comparingInt(SQLPrimaryKey::getKey_seq));
    this.foreign = foreignKeys(new ForeignKeysRequest(null, null, table.database(), table.name()));
  }

  private List<List<SQLForeignKey>> foreignKeys(ForeignKeysRequest request) {
    return new ArrayList<>(
        metastore.call(client -> client.getForeignKeys(request)).stream()
            .sorted(Comparator.comparingInt(SQLForeignKey::getKey_seq))
            .collect(groupingBy(SQLForeignKey::getFk_name, TreeMap::new, toList()))
            .values());
  }

  /** As a CREATE TABLE spells them. */
  List<String> spelt() {
    List<String> spelt = new ArrayList<>();
    if (!primary.isEmpty()) {
      spelt.add(
          "PRIMARY KEY "
              + names(primary, SQLPrimaryKey::getColumn_name)
              + " DISABLE NOVALIDATE"
              + (primary.get(0).isRely_cstr() ? " RELY" : ""));
    }
    for (List<SQLForeignKey> key : foreign) {
      SQLForeignKey first = key.get(0);
      spelt.add(
          String.format(
              "FOREIGN KEY %s REFERENCES `%s`.`%s` %s DISABLE NOVALIDATE%s",
              names(key, SQLForeignKey::getFkcolumn_name),
              first.getPktable_db(),
              first.getPktable_name(),
              names(key, SQLForeignKey::getPkcolumn_name),
              first.isRely_cstr() ? " RELY" : ""));
    }
    return spelt;
  }

  private static <T> String names(List<T> items, Function<T, String> name) {
    return items.stream()
        .map(name)
        .map(QuotingUtils::quoteIdentifier)
        .collect(joining(", ", "(", ")"));
  }

  /** The metastore cannot change the columns of a table that has keys, so they go and come back. */
  static void whileColumnsChange(TargetTable target, Map<String, String> renames, Runnable change) {
    TableKeys keys = new TableKeys(target.metastore(), target.load());

    keys.drop();
    boolean changed = false;
    try {
      change.run();
      changed = true;
    } finally {
      keys.restore(changed ? renames : emptyMap());
    }
  }

  private void drop() {
    foreign.stream()
        .map(key -> key.get(0))
        .forEach(
            key ->
                metastore.update(
                    client ->
                        client.dropConstraint(
                            key.getFktable_db(), key.getFktable_name(), key.getFk_name())));
    primary.stream()
        .limit(1)
        .forEach(
            key ->
                metastore.update(
                    client ->
                        client.dropConstraint(table.database(), table.name(), key.getPk_name())));
  }

  /** A key on a column that has gone stays dropped. */
  private void restore(Map<String, String> renames) {
    if (primary.isEmpty() && foreign.isEmpty()) {
      return;
    }
    Set<String> columns =
        metastore.reload(table).raw().getSd().getCols().stream()
            .map(FieldSchema::getName)
            .collect(toSet());
    primary.forEach(
        part ->
            part.setColumn_name(
                renames.getOrDefault(part.getColumn_name(), part.getColumn_name())));
    if (!primary.isEmpty()
        && primary.stream().allMatch(part -> columns.contains(part.getColumn_name()))) {
      metastore.update(client -> client.addPrimaryKey(primary));
    }
    for (List<SQLForeignKey> key : foreign) {
      key.forEach(
          part ->
              part.setFkcolumn_name(
                  renames.getOrDefault(part.getFkcolumn_name(), part.getFkcolumn_name())));
      if (key.stream().allMatch(part -> columns.contains(part.getFkcolumn_name()))) {
        metastore.update(client -> client.addForeignKey(key));
      }
    }
  }
}

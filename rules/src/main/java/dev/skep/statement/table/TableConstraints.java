package dev.skep.statement.table;

import static java.util.stream.Collectors.toList;

import dev.skep.error.TableErrors;
import dev.skep.format.value.ColumnTypes;
import dev.skep.insert.InsertConstraints;
import dev.skep.metastore.HiveTable;
import dev.skep.rule.TableNames;
import dev.skep.statement.TargetTable;
import dev.skep.syntax.Tokens;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hadoop.hive.metastore.api.SQLForeignKey;
import org.apache.hadoop.hive.metastore.api.SQLPrimaryKey;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The constraints in a statement. Keys go to the metastore, as in Hive. The client inside Spark has
 * no calls for the other kinds, so those are table properties, which {@link InsertConstraints}
 * enforces.
 */
public final class TableConstraints {
  /** Whether Hive's optimizer may assume that a key holds. */
  public enum Trust {
    RELY,
    NORELY
  }

  private final List<Function<Table, Map.Entry<String, String>>> rules = new ArrayList<>();
  private final List<Consumer<TargetTable>> keys = new ArrayList<>();

  public void rule(@Nullable String name, String rule) {
    rules.add(
        table -> {
          int number = 1;
          while (name == null
              && table.getParameters().containsKey(InsertConstraints.PREFIX + "c" + number)) {
            number++;
          }
          return new AbstractMap.SimpleEntry<>(
              InsertConstraints.PREFIX
                  + (name == null ? "c" + number : name.toLowerCase(Locale.ROOT)),
              rule);
        });
  }

  public void primaryKey(@Nullable String name, List<String> columns, Trust trust) {
    keys.add(
        0,
        target -> {
          HiveTable table = target.load();
          TableEdits.checkColumns(table.raw(), columns);
          List<SQLPrimaryKey> key = new ArrayList<>();
          columns.forEach(
              column ->
                  key.add(
                      new SQLPrimaryKey(
                          table.database(),
                          table.name(),
                          column.toLowerCase(Locale.ROOT),
                          key.size() + 1,
                          name,
                          false,
                          false,
                          trust == Trust.RELY)));
          target.metastore().update(client -> client.addPrimaryKey(key));
        });
  }

  public void foreignKey(
      @Nullable String name,
      List<String> columns,
      List<String> parentName,
      List<String> parentColumns,
      Trust trust) {
    keys.add(
        target -> {
          HiveTable table = target.load();
          HiveTable parent =
              target
                  .metastore()
                  .table(
                      TableNames.hiveTable(target.session(), parentName)
                          .orElseThrow(
                              () -> TableErrors.needsHiveTable(String.join(".", parentName))));
          TableEdits.checkColumns(table.raw(), columns);
          TableEdits.checkColumns(parent.raw(), parentColumns);
          if (columns.size() != parentColumns.size()) {
            throw TableErrors.unevenForeignKey(columns, parentColumns);
          }
          List<SQLForeignKey> key = new ArrayList<>();
          for (int i = 0; i < columns.size(); i++) {
            key.add(
                new SQLForeignKey(
                    parent.database(),
                    parent.name(),
                    parentColumns.get(i).toLowerCase(Locale.ROOT),
                    table.database(),
                    table.name(),
                    columns.get(i).toLowerCase(Locale.ROOT),
                    i + 1,
                    0,
                    0,
                    name,
                    null,
                    false,
                    false,
                    trust == Trust.RELY));
          }
          target.metastore().update(client -> client.addForeignKey(key));
        });
  }

  /** Refuses to lose a column that a rule names, since no insert could then be checked. */
  static void checkKept(HiveTable table, StructType columns) {
    List<String> lost =
        Arrays.stream(table.dataColumns().fieldNames())
            .filter(name -> ColumnTypes.indexOf(columns, name) < 0)
            .collect(toList());
    InsertConstraints.rulesOf(table)
        .forEach(
            (name, rule) -> {
              if (namesAny(rule, lost)) {
                throw TableErrors.constrainedColumn(name, rule);
              }
            });
  }

  private static boolean namesAny(String rule, List<String> columns) {
    Tokens tokens = new Tokens(rule);
    while (!tokens.atEnd()) {
      if (!tokens.atIdentifier()) {
        tokens.next();
      } else if (ColumnTypes.indexOf(columns, tokens.identifier()) >= 0) {
        return true;
      }
    }
    return false;
  }

  boolean isEmpty() {
    return rules.isEmpty() && keys.isEmpty();
  }

  public boolean hasKeys() {
    return !keys.isEmpty();
  }

  void addRules(Table table) {
    for (Function<Table, Map.Entry<String, String>> rule : rules) {
      Map.Entry<String, String> property = rule.apply(table);
      table.putToParameters(property.getKey(), property.getValue());
    }
  }

  void addKeys(TargetTable target) {
    keys.forEach(key -> key.accept(target));
  }

  public void addTo(TargetTable target) {
    addKeys(target);
    target.alter((table, changes) -> addRules(changes.alter(table)));
  }

  public static void drop(TargetTable target, String name) {
    String property = InsertConstraints.PREFIX + name.toLowerCase(Locale.ROOT);
    target.alter(
        (table, changes) -> {
          if (table.properties().containsKey(property)) {
            changes.alter(table).getParameters().remove(property);
          } else {
            target
                .metastore()
                .update(client -> client.dropConstraint(table.database(), table.name(), name));
          }
        });
  }
}

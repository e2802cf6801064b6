package dev.skep.hash;

import static java.util.stream.Collectors.toList;

import dev.skep.bucket.BucketLayout;
import dev.skep.bucket.SortColumn;
import dev.skep.format.value.ColumnTypes;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;

/** A layout's keys and order, as expressions over a plan's columns. */
public final class LayoutExpressions {
  private final BucketLayout layout;
  private final List<? extends Attribute> columns;
  private final List<String> names;

  /** The columns have the table's names. Some may be missing. */
  public LayoutExpressions(BucketLayout layout, List<? extends Attribute> columns) {
    this.layout = layout;
    this.columns = columns;
    this.names = columns.stream().map(Attribute::name).collect(toList());
  }

  public boolean hasKeys() {
    return layout.keys().stream().allMatch(key -> ColumnTypes.indexOf(names, key) >= 0);
  }

  public List<Expression> keys() {
    return layout.keys().stream()
        .map(key -> columns.get(ColumnTypes.indexOf(names, key)))
        .collect(toList());
  }

  public HiveHash hash(HashSpec spec) {
    return new HiveHash(Scala.seq(keys()), spec);
  }

  /** The order as far as its columns are there. */
  public List<SortOrder> order() {
    List<SortOrder> order = new ArrayList<>();
    for (SortColumn column : layout.order()) {
      int position = ColumnTypes.indexOf(names, column.name());
      if (position < 0) {
        break;
      }
      order.add(
          column.isAscending()
              ? Catalyst.ascending(columns.get(position))
              : Catalyst.descending(columns.get(position)));
    }
    return order;
  }
}

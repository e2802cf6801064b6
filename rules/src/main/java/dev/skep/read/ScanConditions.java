package dev.skep.read;

import static java.util.Collections.emptyList;

import dev.skep.bucket.BucketLayout;
import dev.skep.format.value.ColumnTypes;
import dev.skep.scan.TableScan;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.DynamicPruningSubquery;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;

/** A query's conditions on one table, divided between the scan and the filter above it. */
public final class ScanConditions {
  private final TableScan whole;
  private final List<Expression> known = new ArrayList<>();
  private final List<Expression> atRunTime = new ArrayList<>();
  private final List<Expression> remaining = new ArrayList<>();

  /** The columns are all the table's: its data columns, then its partition columns. */
  public ScanConditions(TableScan whole, List<Attribute> columns, List<Expression> conditions) {
    this.whole = whole;
    for (Expression condition : conditions) {
      boolean now = ScanFilters.isKnown(condition);
      boolean later = ScanFilters.isKnownAtRunTime(condition);
      Expression bound = now || later ? Catalyst.bind(condition, columns) : condition;
      // Dynamic pruning only repeats a join's condition, so nothing needs to evaluate it.
      boolean applied = whole.isOnPartitions(bound) || condition instanceof DynamicPruningSubquery;
      if (now) {
        known.add(bound);
      } else if (later && (applied || isLookup(condition))) {
        atRunTime.add(bound);
      }
      if (!applied) {
        remaining.add(condition);
      }
    }
  }

  private boolean isLookup(Expression condition) {
    List<String> keys = whole.source().declaredLayout().map(BucketLayout::keys).orElse(emptyList());
    return (condition instanceof EqualTo || condition instanceof EqualNullSafe)
        && condition
            .children()
            .exists(
                side ->
                    side instanceof Attribute
                        && ColumnTypes.indexOf(keys, ((Attribute) side).name()) >= 0);
  }

  /** Those that Spark must still evaluate on each row. */
  public List<Expression> remaining() {
    return remaining;
  }

  public HiveScanExec scanOf(List<Attribute> output) {
    TableScan scan = whole.with(DataTypeUtils.fromAttributes(Scala.seq(output)), known);
    return new HiveScanExec(
        Scala.seq(output), scan, Scala.seq(atRunTime), BucketUse.none(BucketReasons.NOT_NEEDED));
  }
}

package dev.skep.operator;

import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.skep.spark.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BaseOrdering;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.ExternalAppendOnlyUnsafeRowArray;
import org.apache.spark.sql.execution.joins.HashedRelation;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/**
 * Finds the rows with a key by moving forward through sorted rows, so keys must be asked for in
 * ascending order. It holds the rows of one key at a time, and spills them if they are many.
 */
final class SortedRows implements HashedRelation {
  private final scala.collection.Iterator<InternalRow> rows;
  private final ExternalAppendOnlyUnsafeRowArray many;
  private final UnsafeRow first;
  private final OneRow justFirst = new OneRow();
  // Spark widens a single whole-number key to a long. If it is a column, no code need be generated.
  private final @Nullable BoundReference longColumn;
  private final @Nullable GeneralKeys general;
  private @Nullable UnsafeRow ahead;
  private long aheadLong;
  private boolean started;
  private long runLong;
  private int runLength;

  SortedRows(
      scala.collection.Iterator<InternalRow> rows,
      Seq<Expression> keys,
      int columns,
      ExternalAppendOnlyUnsafeRowArray many) {
    Expression key = keys.head() instanceof Cast ? ((Cast) keys.head()).child() : keys.head();
    boolean plain =
        keys.size() == 1
            && keys.head().dataType() instanceof LongType
            && key instanceof BoundReference
            && (key.dataType() instanceof LongType || key.dataType() instanceof IntegerType);
    this.rows = rows;
    this.many = many;
    this.first = UnsafeRow.createFromByteArray(0, columns);
    this.longColumn = plain ? (BoundReference) key : null;
    this.general = plain ? null : new GeneralKeys(keys);
  }

  @Override
  public scala.collection.@Nullable Iterator<InternalRow> get(long key) {
    if (!started || key != runLong) {
      startRun();
      runLong = key;
      while (ahead != null && aheadLong <= key) {
        take(ahead, aheadLong == key);
      }
    }
    return run();
  }

  @Override
  public scala.collection.@Nullable Iterator<InternalRow> get(InternalRow key) {
    if (key.anyNull()) {
      return null;
    }
    if (general == null || general.isLong) {
      return get(key.getLong(0));
    }
    if (!started || !general.ofRun.equals(key)) {
      startRun();
      general.ofRun.copyFrom((UnsafeRow) key);
      while (ahead != null) {
        int order =
            general.ofAhead.equals(key) ? 0 : general.ordering.compare(general.ofAhead, key);
        if (order > 0) {
          break;
        }
        take(ahead, order == 0);
      }
    }
    return run();
  }

  private void startRun() {
    if (!started) {
      started = true;
      advance();
    }
    if (runLength > 1) {
      many.clear();
    }
    runLength = 0;
  }

  private void take(UnsafeRow row, boolean matches) {
    if (matches && runLength++ == 0) {
      first.copyFrom(row);
    } else if (matches) {
      if (runLength == 2) {
        many.add(first);
      }
      many.add(row);
    }
    advance();
  }

  /** Skips the rows with a NULL in their key, which match nothing. */
  private void advance() {
    while (rows.hasNext()) {
      ahead = (UnsafeRow) rows.next();
      if (readKey(ahead)) {
        return;
      }
    }
    ahead = null;
  }

  private boolean readKey(UnsafeRow row) {
    if (longColumn != null) {
      aheadLong =
          longColumn.dataType() instanceof LongType
              ? row.getLong(longColumn.ordinal())
              : row.getInt(longColumn.ordinal());
      return !row.isNullAt(longColumn.ordinal());
    }
    GeneralKeys keys = requireNonNull(general);
    keys.ofAhead = keys.projection.apply(row);
    aheadLong = keys.ofAhead.getLong(0);
    return !keys.ofAhead.anyNull();
  }

  @SuppressWarnings("unchecked") // Scala's iterators are covariant.
  private scala.collection.@Nullable Iterator<InternalRow> run() {
    if (runLength > 1) {
      return (scala.collection.Iterator<InternalRow>)
          (scala.collection.Iterator<?>) many.generateIterator();
    }
    justFirst.pending = true;
    return runLength == 0 ? null : justFirst;
  }

  @Override
  public boolean keyIsUnique() {
    return false;
  }

  @Override
  public InternalRow getValue(InternalRow key) {
    throw new IllegalStateException("Keys are not unique");
  }

  @Override
  public scala.collection.Iterator<InternalRow> keys() {
    throw new IllegalStateException("Only a broadcast join lists its keys");
  }

  @Override
  public HashedRelation asReadOnlyCopy() {
    throw new IllegalStateException("Only a broadcast join shares its rows");
  }

  @Override
  public long estimatedSize() {
    return first.getSizeInBytes();
  }

  @Override
  public void close() {
    many.clear();
  }

  private static final class GeneralKeys {
    final UnsafeProjection projection;
    final BaseOrdering ordering;
    final boolean isLong;
    final UnsafeRow ofRun;
    UnsafeRow ofAhead;

    GeneralKeys(Seq<Expression> keys) {
      List<DataType> types = Scala.list(keys).stream().map(Expression::dataType).collect(toList());
      this.projection = UnsafeProjection.create(keys);
      this.ordering = RowOrdering.createNaturalAscendingOrdering(Scala.seq(types));
      this.isLong = types.equals(singletonList(DataTypes.LongType));
      this.ofRun = UnsafeRow.createFromByteArray(0, types.size());
      this.ofAhead = ofRun;
    }
  }

  private final class OneRow extends scala.collection.AbstractIterator<InternalRow> {
    boolean pending;

    @Override
    public boolean hasNext() {
      return pending;
    }

    @Override
    public InternalRow next() {
      pending = false;
      return first;
    }
  }
}

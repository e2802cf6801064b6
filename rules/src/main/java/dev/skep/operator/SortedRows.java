package dev.skep.operator;


import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import dev.skep.spark.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BaseOrdering;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.ExternalAppendOnlyUnsafeRowArray;
import org.apache.spark.sql.execution.joins.HashedRelation;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/**
 * Finds the rows with a key by moving forward through sorted rows, so keys must be asked for in
 * ascending order. It holds the rows of one key at a time, and spills them if they are many.
 */
final class SortedRows implements HashedRelation {
  private final scala.collection.Iterator<InternalRow> rows;
  private final UnsafeProjection keyOf;
  private final BaseOrdering ordering;
  private final boolean longKey;
  private final ExternalAppendOnlyUnsafeRowArray many;
  private final UnsafeRow first;
  private final UnsafeRow runKey;
  private final OneRow justFirst = new OneRow();
  private @Nullable UnsafeRow ahead;
  private UnsafeRow aheadKey;
  private boolean started;
  private long runLong;
  private int runLength;

  SortedRows(
      scala.collection.Iterator<InternalRow> rows,
      Seq<Expression> keys,
      int columns,
      ExternalAppendOnlyUnsafeRowArray many) {
    List<DataType> types = Scala.list(keys).stream().map(Expression::dataType).collect(toList());
    this.rows = rows;
    this.keyOf = UnsafeProjection.create(keys);
    this.ordering = RowOrdering.createNaturalAscendingOrdering(Scala.seq(types));
    this.longKey = types.equals(singletonList(DataTypes.LongType));
    this.many = many;
    this.first = UnsafeRow.createFromByteArray(0, columns);
    this.runKey = UnsafeRow.createFromByteArray(0, types.size());
    this.aheadKey = runKey;
  }

  @Override
  public scala.collection.@Nullable Iterator<InternalRow> get(long key) {
    if (!started || key != runLong) {
      startRun();
      runLong = key;
      while (ahead != null && aheadKey.getLong(0) <= key) {
        take(ahead, aheadKey.getLong(0) == key);
      }
    }
    return run();
  }

  @Override
  public scala.collection.@Nullable Iterator<InternalRow> get(InternalRow key) {
    if (key.anyNull()) {
      return null;
    }
    if (longKey) {
      return get(key.getLong(0));
    }
    if (!started || !runKey.equals(key)) {
      startRun();
      runKey.copyFrom((UnsafeRow) key);
      for (int order; ahead != null && (order = ordering.compare(aheadKey, key)) <= 0; ) {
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
      aheadKey = keyOf.apply(ahead);
      if (!aheadKey.anyNull()) {
        return;
      }
    }
    ahead = null;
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

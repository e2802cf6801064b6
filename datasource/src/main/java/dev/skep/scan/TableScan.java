package dev.skep.scan;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import dev.skep.bucket.BucketLayout;
import dev.skep.format.value.ColumnTypes;
import dev.skep.partition.PartitionSelector;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.PrettyAttribute;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.connector.read.SupportsRuntimeV2Filtering;
import org.apache.spark.sql.execution.datasources.DataSourceStrategy$;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Some columns of a source, under some filters. The scan applies the filters on partition columns
 * exactly; the others only let it skip data, and Spark evaluates them.
 */
public final class TableScan implements SupportsReportStatistics, SupportsRuntimeV2Filtering {
  private final SparkSession session;
  private final TableSource source;
  private final StructType columns;
  private final List<Expression> filters;
  private @Nullable List<ScanFile> selected;

  /** The filters refer by position to the table's data columns, then its partition columns. */
  public TableScan(
      SparkSession session, TableSource source, StructType columns, List<Expression> filters) {
    this.session = session;
    this.source = source;
    this.columns = columns;
    this.filters = filters;
  }

  public SparkSession session() {
    return session;
  }

  public TableSource source() {
    return source;
  }

  public List<Expression> filters() {
    return filters;
  }

  public TableScan with(StructType otherColumns, List<Expression> otherFilters) {
    return new TableScan(session, source, otherColumns, otherFilters);
  }

  /** Whether a filter needs nothing but a partition's values. */
  public boolean isOnPartitions(Expression filter) {
    int first = source.dataColumns().size();
    List<Integer> used =
        Catalyst.nodes(filter).stream()
            .filter(BoundReference.class::isInstance)
            .map(column -> ((BoundReference) column).ordinal())
            .collect(toList());
    return !used.isEmpty()
        && used.stream()
            .allMatch(at -> at >= first && at < first + source.partitionColumns().size());
  }

  public List<Expression> partitionFilters(List<Expression> among) {
    int first = source.dataColumns().size();
    UnaryOperator<Expression> shift =
        node ->
            node instanceof BoundReference
                ? new BoundReference(
                    ((BoundReference) node).ordinal() - first, node.dataType(), true)
                : node;
    return among.stream()
        .filter(this::isOnPartitions)
        .map(filter -> filter.transformUp(Scala.rewrite(shift)))
        .collect(toList());
  }

  /** The filters on data columns that a file format may be able to use. */
  public List<Filter> dataFilters() {
    return filters.stream()
        .filter(filter -> !isOnPartitions(filter) && !filter.exists(TableScan::listsNull))
        .map(filter -> DataSourceStrategy$.MODULE$.translateFilter(named(filter), true))
        .filter(Option::isDefined)
        .map(Option::get)
        .collect(toList());
  }

  /** Spark's translation for ORC fails on such a list. */
  private static boolean listsNull(Expression node) {
    return node instanceof InSet
        ? ((InSet) node).hset().contains(null)
        : node instanceof Literal && ((Literal) node).value() == null;
  }

  /** A filter with names in place of positions. */
  public Expression named(Expression filter) {
    String[] names =
        ArrayUtils.add(
            ArrayUtils.addAll(
                source.dataColumns().fieldNames(), source.partitionColumns().fieldNames()),
            ReadTable.FILE_NAME);
    return filter.transformUp(
        Scala.rewrite(
            node ->
                node instanceof BoundReference
                    ? new PrettyAttribute(names[((BoundReference) node).ordinal()], node.dataType())
                    : node));
  }

  /** Every file of the wanted partitions. */
  public List<ScanFile> listed() {
    return source.list(partitionFilters(filters));
  }

  /** The listed files that can hold a wanted row. */
  public synchronized List<ScanFile> selected() {
    if (selected == null) {
      selected = new FilePruner(filters).prune(listed());
    }
    return selected;
  }

  /** The selected files that are left once further filters, known only as the query runs, apply. */
  public List<ScanFile> selected(List<Expression> runtimeFilters) {
    if (runtimeFilters.isEmpty()) {
      return selected();
    }
    List<Expression> onPartitions = partitionFilters(runtimeFilters);
    return new FilePruner(ListUtils.union(filters, runtimeFilters))
        .prune(
            selected().stream()
                .filter(file -> PartitionSelector.passes(file.partition(), onPartitions))
                .collect(toList()));
  }

  @Override
  public StructType readSchema() {
    return columns;
  }

  @Override
  public String description() {
    return source.name();
  }

  @Override
  public Batch toBatch() {
    return ScanBatch.split(this, selected());
  }

  @Override
  public Statistics estimateStatistics() {
    return new Statistics() {
      @Override
      public OptionalLong sizeInBytes() {
        long bytes = selected().stream().mapToLong(ScanFile::bytesToRead).sum();
        return OptionalLong.of(
            (long) (bytes * session.sessionState().conf().fileCompressionFactor()));
      }

      @Override
      public OptionalLong numRows() {
        // With a row count Spark sizes the scan by that alone, which suits only its cost model.
        return session.sessionState().conf().cboEnabled() && partitionFilters(filters).isEmpty()
            ? source.rowCount()
            : OptionalLong.empty();
      }
    };
  }

  @Override
  public NamedReference[] filterAttributes() {
    Stream<String> keys =
        source
            .declaredLayout()
            .filter(layout -> layout.keys().size() == 1)
            .map(BucketLayout::keys)
            .orElse(emptyList())
            .stream();
    return Stream.concat(Arrays.stream(source.partitionColumns().fieldNames()), keys)
        .filter(name -> ColumnTypes.indexOf(columns, name) >= 0)
        .map(
            name ->
                Expressions.column(
                    QuotingUtils.quoteIdentifier(ColumnTypes.fieldNamed(columns, name).name())))
        .toArray(NamedReference[]::new);
  }

  /** Skep's own operator passes runtime filters to {@link #selected(List)}, in Catalyst's form. */
  @Override
  public void filter(Predicate[] predicates) {}

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof TableScan)) {
      return false;
    }
    TableScan that = (TableScan) other;
    return source.equals(that.source)
        && columns.equals(that.columns)
        && new HashSet<>(filters).equals(new HashSet<>(that.filters));
  }

  @Override
  public int hashCode() {
    return Objects.hash(source, columns);
  }

  @Override
  public String toString() {
    return description();
  }
}

package dev.skep.scan;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.skep.bucket.BucketLayout;
import dev.skep.partition.PartitionSelector;
import dev.skep.proof.LayoutClaim;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Files that a statement has picked itself, such as those to load or to rewrite. */
public final class FixedSource implements TableSource {
  private final String name;
  private final StructType dataColumns;
  private final StructType partitionColumns;
  private final List<ScanFile> files;

  public FixedSource(
      String name, StructType dataColumns, StructType partitionColumns, List<ScanFile> files) {
    this.name = name;
    this.dataColumns = dataColumns;
    this.partitionColumns = partitionColumns;
    this.files = files;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public StructType dataColumns() {
    return dataColumns;
  }

  @Override
  public StructType partitionColumns() {
    return partitionColumns;
  }

  @Override
  public Optional<BucketLayout> declaredLayout() {
    return files.stream().findFirst().flatMap(ScanFile::claim).map(LayoutClaim::layout);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FixedSource && identity().equals(((FixedSource) other).identity());
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  private List<?> identity() {
    return Arrays.asList(
        name,
        dataColumns,
        files.stream().map(file -> Arrays.asList(file.file(), file.partition())).collect(toSet()));
  }

  @Override
  public List<ScanFile> list(List<Expression> partitionFilters) {
    return files.stream()
        .filter(file -> PartitionSelector.passes(file.partition(), partitionFilters))
        .collect(toList());
  }
}

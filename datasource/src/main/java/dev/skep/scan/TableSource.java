package dev.skep.scan;

import dev.skep.bucket.BucketLayout;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.StructType;

/** Where a scan's files come from. Two sources are equal if they stand for the same rows. */
public interface TableSource {
  String name();

  /** The columns that are stored in files. Their types keep char and varchar. */
  StructType dataColumns();

  StructType partitionColumns();

  /** The layout that the table as a whole claims. Each file has a claim of its own. */
  Optional<BucketLayout> declaredLayout();

  /**
   * The files of the partitions that pass the filters, which refer to the partition columns by
   * position. The same filters give the same files for as long as the source lives.
   */
  List<ScanFile> list(List<Expression> partitionFilters);

  /** The same source for a new run of a query, having forgotten what it listed. */
  default TableSource renewed() {
    return this;
  }

  /** An estimate for the whole table, from ANALYZE. */
  default OptionalLong rowCount() {
    return OptionalLong.empty();
  }
}

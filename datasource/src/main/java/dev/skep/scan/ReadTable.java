package dev.skep.scan;

import static java.util.Collections.emptyList;
import static java.util.Collections.emptyMap;

import dev.skep.format.value.ColumnTypes;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.connector.catalog.MetadataColumn;
import org.apache.spark.sql.connector.catalog.SupportsMetadataColumns;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.NoopCache$;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.execution.datasources.v2.FileTable;
import org.apache.spark.sql.hive.execution.HiveFileFormat;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.Seq;

/**
 * A source as a DataSource V2 table. It is a {@link FileTable} only because {@code
 * Dataset.inputFiles} asks no other kind.
 */
public final class ReadTable extends FileTable implements SupportsMetadataColumns {
  /** Hive's virtual column for the file that a row came from. */
  public static final String FILE_NAME = "INPUT__FILE__NAME";

  private final SparkSession session;
  private final TableSource source;
  private final List<Expression> filters;

  public ReadTable(SparkSession session, TableSource source) {
    this(session, source, emptyList());
  }

  private ReadTable(SparkSession session, TableSource source, List<Expression> filters) {
    super(session, CaseInsensitiveStringMap.empty(), Scala.seqOf(), Scala.none());
    this.session = session;
    this.source = source;
    this.filters = filters;
  }

  /** Spark hands Catalyst's filters only to its own file sources, so a rule passes them here. */
  public ReadTable filtered(List<Expression> boundFilters) {
    return new ReadTable(session, source, boundFilters);
  }

  public TableSource source() {
    return source;
  }

  public DataSourceV2Relation relation() {
    return DataSourceV2Relation.create(this, Scala.none(), Scala.none());
  }

  /** A relation that stands in for another, whose columns it keeps. */
  public DataSourceV2Relation relation(Seq<AttributeReference> output) {
    return new DataSourceV2Relation(
        this, output, Scala.none(), Scala.none(), CaseInsensitiveStringMap.empty());
  }

  @Override
  public String name() {
    return source.name();
  }

  @Override
  public StructType schema() {
    return ColumnTypes.concat(source.dataColumns(), source.partitionColumns());
  }

  @Override
  public Transform[] partitioning() {
    return Arrays.stream(source.partitionColumns().fieldNames())
        .map(name -> Expressions.identity(QuotingUtils.quoteIdentifier(name)))
        .toArray(Transform[]::new);
  }

  @Override
  public Set<TableCapability> capabilities() {
    return EnumSet.of(TableCapability.BATCH_READ);
  }

  @Override
  public MetadataColumn[] metadataColumns() {
    return new MetadataColumn[] {
      new MetadataColumn() {
        @Override
        public String name() {
          return FILE_NAME;
        }

        @Override
        public DataType dataType() {
          return DataTypes.StringType;
        }
      }
    };
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    return new SupportsPushDownRequiredColumns() {
      private StructType columns = schema();

      /**
       * Only struct fields go now. Later rules can still drop columns, so the planner prunes those.
       */
      @Override
      public void pruneColumns(StructType required) {
        Map<String, StructField> fields = new LinkedHashMap<>();
        Stream.of(schema(), required)
            .flatMap(struct -> Arrays.stream(struct.fields()))
            .forEach(field -> fields.put(field.name(), field));
        columns = new StructType(fields.values().toArray(new StructField[0]));
      }

      @Override
      public Scan build() {
        return new TableScan(session, source, columns, filters);
      }
    };
  }

  @Override
  public PartitioningAwareFileIndex fileIndex() {
    return new InMemoryFileIndex(
        session,
        Scala.seqOf(),
        Scala.map(emptyMap()),
        Scala.none(),
        NoopCache$.MODULE$,
        Scala.none(),
        Scala.none()) {
      @Override
      public String[] inputFiles() {
        return new TableScan(session, source, ReadTable.this.schema(), filters)
            .listed().stream()
                .map(file -> file.file().path().toUri().toString())
                .toArray(String[]::new);
      }
    };
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    throw new IllegalStateException("Writes have a table of their own");
  }

  @Override
  public Option<StructType> inferSchema(Seq<FileStatus> files) {
    return Scala.some(source.dataColumns());
  }

  @Override
  public String formatName() {
    return "hive";
  }

  @Override
  public Class<? extends FileFormat> fallbackFileFormat() {
    return HiveFileFormat.class;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ReadTable
        && source.equals(((ReadTable) other).source)
        && filters.equals(((ReadTable) other).filters);
  }

  @Override
  public int hashCode() {
    return source.hashCode();
  }
}

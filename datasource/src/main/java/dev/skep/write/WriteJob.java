package dev.skep.write;

import static java.util.Collections.emptyMap;
import static java.util.stream.Collectors.toList;

import dev.skep.commit.Staging;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * One job that writes files, as a DataSource V2 table. Spark always sees an append: what is
 * replaced is the destination's business.
 */
public final class WriteJob implements SupportsWrite {
  private final Output output;
  private final StructType dynamicColumns;
  private final WriteLimits limits;
  private final Destination destination;
  private final @Nullable Publication shared;

  public WriteJob(
      Output output, StructType dynamicColumns, WriteLimits limits, Destination destination) {
    this(output, dynamicColumns, limits, destination, null);
  }

  private WriteJob(
      Output output,
      StructType dynamicColumns,
      WriteLimits limits,
      Destination destination,
      @Nullable Publication shared) {
    this.output = output;
    this.dynamicColumns = dynamicColumns;
    this.limits = limits;
    this.destination = destination;
    this.shared = shared;
  }

  /** The job, if the plan is one of Skep's writes. */
  public static Optional<WriteJob> in(LogicalPlan plan) {
    return Optional.of(plan)
        .filter(AppendData.class::isInstance)
        .map(append -> ((AppendData) append).table())
        .filter(DataSourceV2Relation.class::isInstance)
        .map(relation -> ((DataSourceV2Relation) relation).table())
        .filter(WriteJob.class::isInstance)
        .map(WriteJob.class::cast);
  }

  /** The same write, which leaves committing to the owner of the publication. */
  public static LogicalPlan joining(Publication publication, LogicalPlan write) {
    WriteJob job = in(write).get();
    return new WriteJob(job.output, job.dynamicColumns, job.limits, job.destination, publication)
        .append(((AppendData) write).query());
  }

  /** The query has the stored columns, then the dynamic partition columns, in their final types. */
  public LogicalPlan plan(LogicalPlan query) {
    return append(output.arrange(query));
  }

  private LogicalPlan append(LogicalPlan arranged) {
    return AppendData.byPosition(
        DataSourceV2Relation.create(this, Scala.none(), Scala.none()),
        arranged,
        Scala.map(emptyMap()));
  }

  public Destination destination() {
    return destination;
  }

  @Override
  public String name() {
    return destination.name();
  }

  @Override
  public Column[] columns() {
    return Arrays.stream(schema().fields())
        .map(field -> Column.create(field.name(), field.dataType()))
        .toArray(Column[]::new);
  }

  @Override
  @SuppressWarnings("deprecation") // Still abstract in Spark 3.5.
  public StructType schema() {
    return output.storage().columns();
  }

  @Override
  public Set<TableCapability> capabilities() {
    return EnumSet.of(TableCapability.BATCH_WRITE, TableCapability.ACCEPT_ANY_SCHEMA);
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    return new WriteBuilder() {
      @Override
      public Write build() {
        return new Write() {
          @Override
          public BatchWrite toBatch() {
            return new Run(shared == null ? new Publication(output.session()) : shared);
          }

          @Override
          public String toString() {
            return name() + output.claim().map(claim -> ", " + claim.layout()).orElse("");
          }
        };
      }
    };
  }

  private final class Run implements BatchWrite {
    private final Publication publication;
    private @Nullable Staging staging;
    private int tasks;

    Run(Publication publication) {
      this.publication = publication;
    }

    @Override
    public DataWriterFactory createBatchWriterFactory(PhysicalWriteInfo info) {
      tasks = info.numPartitions();
      try {
        return new TaskWriters(output, dynamicColumns, limits, staging());
      } catch (RuntimeException failure) {
        abort(new WriterCommitMessage[0]);
        throw failure;
      }
    }

    private Staging staging() {
      if (staging == null) {
        staging = publication.stagingIn(destination.stagingParent());
      }
      return staging;
    }

    /** Attempts never share a file, so none needs leave to finish. */
    @Override
    public boolean useCommitCoordinator() {
      return false;
    }

    @Override
    public void commit(WriterCommitMessage[] messages) {
      List<StagedFile> files =
          Arrays.stream(messages)
              .flatMap(message -> ((TaskWriters.Written) message).files.stream())
              .collect(toList());
      destination.receive(files, tasks, staging(), publication);
      if (shared == null) {
        publication.commit();
        publication.close();
      }
    }

    @Override
    public void abort(WriterCommitMessage[] messages) {
      if (shared == null) {
        publication.close();
      }
    }
  }
}

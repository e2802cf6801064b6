package dev.skep.read;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import dev.skep.bucket.BucketLayout;
import dev.skep.files.DataFile;
import dev.skep.hash.LayoutExpressions;
import dev.skep.proof.FileFacts;
import dev.skep.proof.LayoutClaim;
import dev.skep.proof.Surveys;
import dev.skep.scan.ScanBatch;
import dev.skep.scan.ScanFile;
import dev.skep.scan.TableScan;
import dev.skep.shuffle.HivePartitioning;
import dev.skep.spark.Catalyst;
import dev.skep.spark.JavaExec;
import dev.skep.spark.Rdds;
import dev.skep.spark.Scala;
import dev.skep.spark.Shuffles;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.catalyst.plans.physical.UnknownPartitioning;
import org.apache.spark.sql.catalyst.util.SparkStringUtils;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.ExplainUtils;
import org.apache.spark.sql.execution.LeafExecNode;
import org.apache.spark.sql.execution.RowToColumnarExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.collection.IndexedSeq;
import scala.collection.Seq;

/**
 * Reads one of Skep's tables in batches. If it promises a task for each bucket, it proves any
 * unproven files first, and where they turn out to lie it keeps its promise by shuffling or
 * sorting.
 */
public final class HiveScanExec extends JavaExec implements LeafExecNode {
  private static final long serialVersionUID = 1;

  private final Seq<Attribute> output;
  private final transient TableScan scan;
  private final Seq<Expression> runtimeFilters;
  private final BucketUse use;
  private final ScanMetrics counters = new ScanMetrics();
  private transient @Nullable RDD<ColumnarBatch> batches;

  /** The runtime filters refer to the table's columns by position. */
  public HiveScanExec(
      Seq<Attribute> output, TableScan scan, Seq<Expression> runtimeFilters, BucketUse use) {
    this.output = output.toList();
    this.scan = scan;
    this.runtimeFilters = runtimeFilters.toList();
    this.use = use;
  }

  public TableScan scan() {
    return scan;
  }

  public BucketUse use() {
    return use;
  }

  /** Whether it has a task for each bucket. */
  public boolean readsByBucket() {
    return use.layout().isPresent();
  }

  public boolean hasRuntimeFilters() {
    return runtimeFilters.nonEmpty();
  }

  public BucketedFiles buckets() {
    return new BucketedFiles(scan.selected());
  }

  public HiveScanExec with(BucketUse other) {
    HiveScanExec copy = new HiveScanExec(output, scan, runtimeFilters, other);
    copy.copyTagsFrom(this);
    return copy;
  }

  private Optional<LayoutExpressions> layout() {
    return use.layout().map(layout -> new LayoutExpressions(layout, Scala.list(output)));
  }

  @Override
  public Partitioning outputPartitioning() {
    return layout()
        .filter(LayoutExpressions::hasKeys)
        .<Partitioning>map(
            layout -> HivePartitioning.of(layout.hash(use.spec()), use.layout().get().count()))
        .orElseGet(() -> new UnknownPartitioning(0));
  }

  @Override
  public Seq<SortOrder> outputOrdering() {
    return Scala.seq(layout().map(LayoutExpressions::order).orElse(emptyList()));
  }

  @Override
  public synchronized RDD<ColumnarBatch> doExecuteColumnar() {
    if (batches == null) {
      List<ScanFile> files =
          scan.selected(
              Scala.list(runtimeFilters).stream().map(ScanFilters::settled).collect(toList()));
      counters.report(this, files);
      RDD<ColumnarBatch> read =
          readsByBucket()
              ? session().withActive(() -> byBucket(files, use.layout().get()))
              : read(ScanBatch.split(scan, files));
      batches = Rdds.counted(read, longMetric(ScanMetrics.ROWS));
    }
    return batches;
  }

  private RDD<ColumnarBatch> byBucket(List<ScanFile> files, BucketLayout layout) {
    Map<DataFile, LayoutClaim> unproven = new HashMap<>();
    files.stream()
        .filter(file -> !file.facts().isPresent())
        .forEach(file -> unproven.put(file.file(), file.claim().get()));
    Map<DataFile, FileFacts> surveyed = Surveys.survey(scan.session(), unproven);
    files.stream()
        .filter(file -> surveyed.containsKey(file.file()))
        .forEach(file -> file.claiming(file.claim().get(), surveyed.get(file.file())));

    boolean placed =
        files.stream().allMatch(file -> BucketedFiles.bucketOf(file, layout.count()).isPresent());
    boolean sorted =
        outputOrdering().isEmpty()
            || files.stream().allMatch(file -> file.facts().get().isSorted());
    if (placed && sorted) {
      List<SortOrder> order = Catalyst.bindOrder(outputOrdering(), output);
      return read(ScanBatch.grouped(scan, BucketedFiles.group(files, layout.count()), order));
    }
    BucketLayout unordered =
        new BucketLayout(layout.version(), layout.keys(), layout.count(), emptyList());
    SparkPlan rows =
        new ColumnarToRowExec(
            with(
                placed
                    ? BucketUse.of(unordered, use.spec())
                    : BucketUse.none(BucketReasons.MISPLACED_ROWS)));
    if (!placed) {
      rows = Shuffles.to(outputPartitioning(), rows);
    }
    if (outputOrdering().nonEmpty()) {
      rows = new SortExec(outputOrdering(), false, rows, 0);
    }
    return new RowToColumnarExec(rows).executeColumnar();
  }

  private RDD<ColumnarBatch> read(Batch batch) {
    return Rdds.columnar(sparkContext(), batch);
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return new ColumnarToRowExec(this).execute();
  }

  @Override
  public boolean supportsColumnar() {
    return true;
  }

  @Override
  public scala.collection.immutable.Map<String, SQLMetric> metrics() {
    return counters.all(this);
  }

  @Override
  public String nodeName() {
    return "HiveScan" + (scan == null ? "" : " " + scan.description());
  }

  @Override
  public String argString(int maxFields) {
    return SparkStringUtils.truncatedString(output, "[", ",", "] ", maxFields)
        + String.join(", ", ScanText.of(scan, Scala.list(runtimeFilters), use));
  }

  @Override
  public String verboseStringWithOperatorId() {
    return String.format(
        "%s%n%s%n%s%n%n",
        formattedNodeName(),
        ExplainUtils.generateFieldString("Output", output),
        String.join("\n", ScanText.of(scan, Scala.list(runtimeFilters), use)));
  }

  @Override
  public Seq<Attribute> output() {
    return output;
  }

  @Override
  public AttributeSet producedAttributes() {
    return outputSet();
  }

  @Override
  public List<?> fields() {
    return Arrays.asList(output, scan, runtimeFilters, use);
  }

  @Override
  public Seq<SparkPlan> children() {
    return Scala.seqOf();
  }

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return this;
  }
}

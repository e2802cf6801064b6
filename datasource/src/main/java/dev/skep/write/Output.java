package dev.skep.write;

import static java.util.stream.Collectors.toCollection;

import dev.skep.format.FileFormats;
import dev.skep.format.Storage;
import dev.skep.format.WriterFactory;
import dev.skep.format.value.StoredTime;
import dev.skep.hash.LayoutExpressions;
import dev.skep.hash.ReducerToken;
import dev.skep.metastore.Folder;
import dev.skep.metastore.HiveTable;
import dev.skep.partition.SkewedFolders;
import dev.skep.proof.LayoutClaim;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Plans;
import dev.skep.spark.Scala;
import dev.skep.spark.SharedConfiguration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.MonotonicallyIncreasingID;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Repartition;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.jspecify.annotations.Nullable;

/**
 * The form of the files that a job writes, and the plan that brings rows to its tasks in that form.
 */
public final class Output {
  private static final int FEW_VALUES = 10_000;

  private final SparkSession session;
  private final Storage storage;
  private final @Nullable LayoutClaim claim;
  private final @Nullable SkewedFolders skew;

  private Output(
      SparkSession session,
      Storage storage,
      @Nullable LayoutClaim claim,
      @Nullable SkewedFolders skew) {
    this.session = session;
    this.storage = storage;
    this.claim = claim;
    this.skew = skew;
  }

  public static Output plain(SparkSession session, Storage storage) {
    return new Output(session, storage, null, null);
  }

  /** The folder's format and layout, with the table's columns. */
  public static Output of(SparkSession session, Folder folder) {
    HiveTable table = folder.table();
    Storage storage = folder.storage().withColumns(table.dataColumns());
    LayoutClaim claim = null;
    if (folder.isBucketed()) {
      claim = LayoutClaim.required(folder, storage, StoredTime.sessionZone(session));
      WriteLimits.checkParts("buckets", claim.layout().count());
    }
    return new Output(session, storage, claim, SkewedFolders.of(session, folder).orElse(null));
  }

  SparkSession session() {
    return session;
  }

  public Storage storage() {
    return storage;
  }

  public Optional<LayoutClaim> claim() {
    return Optional.ofNullable(claim);
  }

  public Optional<SkewedFolders> skew() {
    return Optional.ofNullable(skew);
  }

  WriterFactory writers() {
    return FileFormats.of(storage).writer(session, SharedConfiguration.onDriver(session));
  }

  /**
   * Gives each task one bucket, and the rows of each of its files together and in order.
   *
   * @param query has the stored columns, then the dynamic partition columns
   */
  LogicalPlan arrange(LogicalPlan query) {
    List<Attribute> stored =
        Scala.<Attribute>list(query.output()).subList(0, storage.columns().size());
    LogicalPlan rows =
        claim == null && isFewValues(query) ? new Repartition(1, false, query) : query;
    LogicalPlan plan =
        skew == null ? rows : Plans.addColumn(rows, skew.subfolder(stored), "subfolder");
    List<Attribute> written = Scala.list(plan.output());
    List<SortOrder> order =
        written.subList(stored.size(), written.size()).stream()
            .map(Catalyst::ascending)
            .collect(toCollection(ArrayList::new));
    if (claim != null) {
      LayoutExpressions layout = new LayoutExpressions(claim.layout(), stored);
      plan = ReducerToken.shuffle(plan, layout.hash(claim.spec()), claim.layout().count());
      order.addAll(layout.order());
    } else if (!order.isEmpty() && Plans.topSort(query).isPresent()) {
      // Spark's sort is not stable, and the query's own order must hold within each file.
      plan = Plans.addColumn(plan, new MonotonicallyIncreasingID(), "position");
      order.add(Catalyst.ascending(plan.output().last()));
    }
    return order.isEmpty()
        ? plan
        : new Project(Scala.seq(written), new Sort(Scala.seq(order), false, plan));
  }

  /** Spark would give each core a file of its own for them, where Hive writes one. */
  private static boolean isFewValues(LogicalPlan query) {
    LogicalPlan source = Plans.underProjections(query);
    return source instanceof LocalRelation && ((LocalRelation) source).data().size() <= FEW_VALUES;
  }
}

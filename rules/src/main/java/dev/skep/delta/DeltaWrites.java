package dev.skep.delta;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.skep.error.SkepException;
import dev.skep.files.DataFile;
import dev.skep.files.FileOperations;
import dev.skep.format.value.ColumnTypes;
import dev.skep.hash.HashSpec;
import dev.skep.hash.HiveHash;
import dev.skep.hash.LayoutExpressions;
import dev.skep.hash.ReducerToken;
import dev.skep.proof.FileFacts;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Concurrently;
import dev.skep.spark.Scala;
import dev.skep.spark.SharedConfiguration;
import dev.skep.write.WriteLimits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.delta.DeltaOperations;
import org.apache.spark.sql.delta.DeltaOptions;
import org.apache.spark.sql.delta.OptimisticTransaction;
import org.apache.spark.sql.delta.actions.Action;
import org.apache.spark.sql.delta.actions.AddFile;
import org.apache.spark.sql.delta.commands.DMLUtils;
import org.apache.spark.sql.delta.commands.WriteIntoDelta;
import scala.Option;

/** Writes rows with Delta's own writer, after placing them, and tags the new files. */
final class DeltaWrites {
  private final DeltaTable table;
  private final SparkSession session;

  DeltaWrites(DeltaTable table) {
    this.table = table;
    this.session = table.session();
  }

  void insert(LogicalPlan query, SaveMode mode, Map<String, String> given) {
    Map<String, String> chosen = new HashMap<>(given);
    table.transact(
        (transaction, files) -> {
          files
              .claim()
              .ifPresent(claim -> chosen.put(DeltaOptions.OPTIMIZE_WRITE_OPTION(), "false"));
          DeltaOptions options = new DeltaOptions(Scala.map(chosen), session.sessionState().conf());
          WriteIntoDelta write =
              new WriteIntoDelta(
                  table.log(),
                  mode,
                  options,
                  Scala.seqOf(),
                  transaction.metadata().configuration(),
                  placed(query, files),
                  table.described(),
                  Scala.none());
          if (write.hasBeenExecuted(transaction, session, Scala.some(options))) {
            return Optional.empty();
          }
          DMLUtils.TaggedCommitData<Action> written =
              write.writeAndReturnCommitData(transaction, session, Scala.none(), false);
          List<Action> actions = Scala.list(written.actions());
          checkLimits(added(actions), files);
          DeltaOperations.Operation operation =
              new DeltaOperations.Write(
                  mode, Scala.some(Scala.seqOf()), options.replaceWhere(), options.userMetadata());
          return Scala.optional(
                  transaction.commitIfNeeded(
                      Scala.seq(tagged(actions, files)), operation, written.stringTags()))
              .map(Long.class::cast);
        });
  }

  /**
   * The actions that replace some files with new ones, which hold their rows as the function leaves
   * them.
   */
  List<Action> rewrite(
      OptimisticTransaction transaction,
      DeltaFiles files,
      List<AddFile> old,
      UnaryOperator<Dataset<Row>> change) {
    Dataset<Row> rows =
        change.apply(
            table
                .log()
                .createDataFrame(transaction.snapshot(), Scala.seq(old), false, Scala.none()));
    DeltaOptions options =
        new DeltaOptions(
            Scala.map(Collections.singletonMap(DeltaOptions.OPTIMIZE_WRITE_OPTION(), "false")),
            session.sessionState().conf());
    List<Action> actions =
        tagged(
            Scala.list(
                transaction.writeFiles(
                    placed(rows.queryExecution().analyzed(), files), Scala.some(options))),
            files);
    old.forEach(file -> actions.add(file.remove()));
    return actions;
  }

  private Dataset<Row> placed(LogicalPlan query, DeltaFiles files) {
    List<Attribute> columns = Scala.list(query.output());
    Optional<LayoutExpressions> layout =
        files
            .layout()
            .filter(found -> files.claim().isPresent())
            .map(found -> new LayoutExpressions(found, columns))
            .filter(LayoutExpressions::hasKeys);
    if (!layout.isPresent()) {
      return Dataset.ofRows(session, query);
    }
    HashSpec spec = files.claim().get().spec();
    List<Expression> keys = layout.get().keys();
    Option<String> zone = Scala.some(session.sessionState().conf().sessionLocalTimeZone());
    List<Expression> converted =
        IntStream.range(0, keys.size())
            .mapToObj(
                i ->
                    new Cast(
                        keys.get(i),
                        ColumnTypes.plain(spec.keyTypes().get(i)),
                        zone,
                        EvalMode.LEGACY()))
            .collect(toList());
    LogicalPlan shuffled =
        ReducerToken.shuffle(
            query, new HiveHash(Scala.seq(converted), spec), files.layout().get().count());
    // Delta's writer sorts by partition unless the rows already are, and its sort is not stable.
    List<SortOrder> order = new ArrayList<>();
    for (String partitionColumn : files.values().columns().fieldNames()) {
      columns.stream()
          .filter(column -> column.name().equalsIgnoreCase(partitionColumn))
          .forEach(column -> order.add(Catalyst.ascending(column)));
    }
    order.addAll(layout.get().order());
    return Dataset.ofRows(
        session, order.isEmpty() ? shuffled : new Sort(Scala.seq(order), false, shuffled));
  }

  /**
   * The tags come from reading the new files' keys, so they hold whatever Delta's writer has done.
   */
  private List<Action> tagged(List<Action> actions, DeltaFiles files) {
    if (!files.claim().isPresent()) {
      return actions;
    }
    Map<DataFile, FileFacts> facts = files.survey(session, added(actions));
    return actions.stream()
        .map(
            action ->
                action instanceof AddFile
                    ? files.tagged(
                        (AddFile) action,
                        requireNonNull(facts.get(files.dataFile((AddFile) action))))
                    : action)
        .collect(toCollection(ArrayList::new));
  }

  private static List<AddFile> added(List<Action> actions) {
    return actions.stream()
        .filter(AddFile.class::isInstance)
        .map(AddFile.class::cast)
        .collect(toList());
  }

  private void checkLimits(List<AddFile> added, DeltaFiles files) {
    WriteLimits limits = WriteLimits.given(session);
    try {
      limits.checkFiles(added.size());
      if (!files.values().columns().isEmpty()) {
        limits.checkPartitions(added.stream().map(AddFile::partitionValues).distinct().count());
        // Delta's names start with the number of the task, as in part-00003.
        added.stream()
            .collect(
                groupingBy(
                    file ->
                        StringUtils.left(
                            files.dataFile(file).path().getName(), "part-00003".length()),
                    Collectors.mapping(AddFile::partitionValues, toSet())))
            .values()
            .forEach(partitions -> limits.checkPartitionsInTask(partitions.size()));
      }
    } catch (SkepException refusal) {
      FileOperations operations =
          FileOperations.of(table.log().dataPath(), SharedConfiguration.onDriver(session));
      // A file with a deletion vector is an old one that the overwrite adds again.
      Concurrently.forEach(
          added.stream().filter(file -> file.deletionVector() == null).collect(toList()),
          file -> operations.delete(files.dataFile(file).path()));
      throw refusal;
    }
  }
}

package dev.skep.rule;

import static java.util.Collections.emptyList;

import dev.skep.spark.JavaCommand;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.types.StructType;
import scala.collection.Seq;

/** One of Skep's statements, ready to run on the driver. */
public final class SkepCommand extends JavaCommand {
  /** What a statement does. */
  public interface Action {
    List<Row> run();

    /** The columns of its rows. */
    default StructType columns() {
      return new StructType();
    }

    /** What it would remove or replace, for EXPLAIN. It changes nothing. */
    default List<String> preview() {
      return emptyList();
    }
  }

  private final String name;
  private final Action action;
  private final Seq<Attribute> output;
  private Seq<TreeNode<?>> shown = Scala.seqOf();

  public SkepCommand(String name, Action action) {
    this.name = name;
    this.action = action;
    this.output = Scala.seq(Scala.list(DataTypeUtils.toAttributes(action.columns())));
  }

  /** A statement that returns no rows. */
  public static SkepCommand of(String name, Runnable work) {
    return of(name, work, Collections::emptyList);
  }

  public static SkepCommand of(String name, Runnable work, Supplier<List<String>> preview) {
    return new SkepCommand(
        name,
        new Action() {
          @Override
          public List<Row> run() {
            work.run();
            return emptyList();
          }

          @Override
          public List<String> preview() {
            return preview.get();
          }
        });
  }

  public static SkepCommand returning(String name, StructType columns, Supplier<List<Row>> rows) {
    return new SkepCommand(
        name,
        new Action() {
          @Override
          public List<Row> run() {
            return rows.get();
          }

          @Override
          public StructType columns() {
            return columns;
          }
        });
  }

  /** Shows the query that the statement will run, under it in a plan. */
  public SkepCommand showing(LogicalPlan query) {
    shown = Scala.seqOf(query);
    return this;
  }

  @Override
  @SuppressWarnings({"rawtypes", "unchecked"}) // Java cannot narrow Scala's covariant element type.
  public Seq innerChildren() {
    return shown;
  }

  public Action action() {
    return action;
  }

  @Override
  public List<?> fields() {
    return Arrays.asList(name, action);
  }

  @Override
  public Seq<Attribute> output() {
    return output;
  }

  @Override
  public Seq<Row> run(SparkSession session) {
    return Scala.seq(action.run());
  }

  @Override
  public String nodeName() {
    return name;
  }

  @Override
  public String argString(int maxFields) {
    return "";
  }
}

package dev.skep.insert;

import static java.util.stream.Collectors.toList;

import dev.skep.error.WriteErrors;
import dev.skep.format.value.ColumnTypes;
import dev.skep.format.value.TextLengths;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Substring;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Matches a query's columns to a table's, and converts them as an insert does. */
public final class InsertColumns {
  private final SparkSession session;
  private final String table;
  private final StructType target;
  private final LogicalPlan query;

  /** The target has the columns that the query is to fill. */
  public InsertColumns(SparkSession session, String table, StructType target, LogicalPlan query) {
    this.session = session;
    this.table = table;
    this.target = target;
    this.query = query;
  }

  public List<NamedExpression> byPosition() {
    return named(Arrays.asList(target.fieldNames()));
  }

  /** By the query's own names. It must have every column. */
  public List<NamedExpression> byName() {
    List<String> names = Scala.list(query.output()).stream().map(Attribute::name).collect(toList());
    List<NamedExpression> columns = named(names);
    for (String column : target.fieldNames()) {
      if (ColumnTypes.indexOf(names, column) < 0) {
        throw WriteErrors.missingColumn(column, table);
      }
    }
    return columns;
  }

  /** By a name for each of the query's columns. A column that is not named is NULL. */
  public List<NamedExpression> named(List<String> names) {
    List<Attribute> given = Scala.list(query.output());
    if (given.size() != names.size()) {
      throw WriteErrors.wrongColumnCount(table, names, given.size());
    }
    Map<Integer, Expression> values = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      int position = ColumnTypes.indexOf(target, names.get(i));
      if (position < 0) {
        throw WriteErrors.unknownColumn(names.get(i), table, Arrays.asList(target.fieldNames()));
      }
      if (values.put(position, given.get(i)) != null) {
        throw WriteErrors.repeatedColumn(names.get(i));
      }
    }
    return IntStream.range(0, target.size())
        .mapToObj(
            i ->
                convert(
                    values.getOrDefault(i, new Literal(null, DataTypes.NullType)),
                    target.fields()[i]))
        .collect(toList());
  }

  private NamedExpression convert(Expression value, StructField column) {
    SQLConf conf = session.sessionState().conf();
    String policy = conf.storeAssignmentPolicy().toString();
    DataType type = ColumnTypes.plain(column.dataType());
    Expression converted = value;
    if (!value.dataType().asNullable().equals(type)) {
      converted =
          new Cast(
              value,
              type,
              Scala.some(conf.sessionLocalTimeZone()),
              policy.equals("LEGACY") ? EvalMode.LEGACY() : EvalMode.ANSI());
      if (converted.checkInputDataTypes().isFailure()
          || (policy.equals("STRICT") && !Cast.canUpCast(value.dataType(), type))) {
        throw WriteErrors.noConversion(column.name(), value.dataType(), column.dataType());
      }
      if (value.dataType() instanceof StringType && type instanceof IntegralType) {
        // Hive cuts '12.7' to 12, as Spark's legacy cast does. What that cannot read still fails.
        converted =
            new Coalesce(
                Scala.seqOf(new Cast(value, type, Scala.none(), EvalMode.LEGACY()), converted));
      }
    }
    if (policy.equals("LEGACY") && TextLengths.isLimited(column.dataType())) {
      converted =
          new Substring(
              converted, Catalyst.literal(1), Catalyst.literal(column.dataType().defaultSize()));
    }
    return Catalyst.alias(
        CharVarcharUtils.stringLengthCheck(converted, column.dataType()), column.name());
  }
}

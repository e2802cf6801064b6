package dev.skep.hash;

import dev.skep.spark.Scala;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetArrayItem;
import org.apache.spark.sql.catalyst.expressions.GetMapValue;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/** Recovers char and varchar, which Spark turns into string and notes in a column's metadata. */
public final class HiveTypes {
  private HiveTypes() {}

  /** The type that Hive would give a resolved expression. */
  public static DataType of(Expression expression) {
    if (expression instanceof NamedExpression) {
      Optional<DataType> declared =
          Scala.optional(CharVarcharUtils.getRawType(((NamedExpression) expression).metadata()));
      if (declared.isPresent()) {
        return declared.get();
      }
    }
    if (expression instanceof Alias) {
      return of(((Alias) expression).child());
    } else if (expression instanceof GetStructField) {
      GetStructField field = (GetStructField) expression;
      return ((StructType) of(field.child())).fields()[field.ordinal()].dataType();
    } else if (expression instanceof GetArrayItem) {
      return ((ArrayType) of(((GetArrayItem) expression).child())).elementType();
    } else if (expression instanceof GetMapValue) {
      return ((MapType) of(((GetMapValue) expression).child())).valueType();
    }
    return expression.dataType();
  }
}

package dev.skep.spark;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** The base of an expression that gives an int and never NULL. */
public abstract class IntExpression extends JavaExpression {
  private static final long serialVersionUID = 1;

  @Override
  public final DataType dataType() {
    return DataTypes.IntegerType;
  }

  @Override
  public final boolean nullable() {
    return false;
  }
}

package dev.skep.spark;

import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Product;

/**
 * What Scala generates for a case class and Catalyst relies on to copy, compare and print a node. A
 * node also needs a public constructor that takes exactly its {@link #fields}, and must override
 * {@code equals} with {@link #hasSameFields}, as the base classes in this package do.
 */
public interface CaseClass extends Product {
  /**
   * The constructor's arguments, in order. Catalyst finds expressions only in Scala collections.
   */
  List<?> fields();

  @Override
  default int productArity() {
    return fields().size();
  }

  @Override
  default Object productElement(int index) {
    return fields().get(index);
  }

  @Override
  default boolean canEqual(@Nullable Object other) {
    return other != null && other.getClass() == getClass();
  }

  default boolean hasSameFields(@Nullable Object other) {
    return other instanceof CaseClass
        && canEqual(other)
        && fields().equals(((CaseClass) other).fields());
  }
}

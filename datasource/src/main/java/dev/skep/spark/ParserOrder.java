package dev.skep.spark;

import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import scala.Function2;
import scala.collection.mutable.Buffer;

/**
 * Lets a parser read statements before another extension's does, in whichever order the two are
 * listed. Left to itself, Spark gives the text first to the one listed last.
 */
public final class ParserOrder {
  private final SparkSessionExtensions extensions;
  private final Function2<SparkSession, ParserInterface, ParserInterface> parser;
  private final String otherPackage;
  private final Function2<SparkSession, ParserInterface, ParserInterface> ownPlace = this::build;
  private boolean moved;

  private ParserOrder(
      SparkSessionExtensions extensions,
      Function2<SparkSession, ParserInterface, ParserInterface> parser,
      String otherPackage) {
    this.extensions = extensions;
    this.parser = parser;
    this.otherPackage = otherPackage;
  }

  public static void injectAheadOf(
      String otherPackage,
      SparkSessionExtensions extensions,
      Function2<SparkSession, ParserInterface, ParserInterface> parser) {
    extensions.injectParser(new ParserOrder(extensions, parser, otherPackage).ownPlace);
  }

  /** Only now have the later extensions added their builders, and Spark has yet to call those. */
  private synchronized ParserInterface build(SparkSession session, ParserInterface next) {
    Buffer<Function2<SparkSession, ParserInterface, ParserInterface>> builders = builders();
    for (int i = builders.indexOf(ownPlace) + 1; i < builders.size() && !moved; i++) {
      Function2<SparkSession, ParserInterface, ParserInterface> other = builders.apply(i);
      if (other.getClass().getName().startsWith(otherPackage + ".")) {
        builders.update(i, (later, inner) -> parser.apply(later, other.apply(later, inner)));
        moved = true;
      }
    }
    return moved ? next : parser.apply(session, next);
  }

  @SuppressWarnings("unchecked") // The type that Spark declares for the field.
  private Buffer<Function2<SparkSession, ParserInterface, ParserInterface>> builders() {
    return (Buffer<Function2<SparkSession, ParserInterface, ParserInterface>>)
        Failable.call(() -> FieldUtils.readField(extensions, "parserBuilders", true));
  }
}

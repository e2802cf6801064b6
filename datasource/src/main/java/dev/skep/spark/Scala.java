package dev.skep.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.PartialFunction;
import scala.Predef;
import scala.collection.JavaConverters;
import scala.collection.Seq;
import scala.reflect.ClassTag;
import scala.runtime.AbstractPartialFunction;

/** Converts between Scala's collections and Java's. Every result is a copy. */
public final class Scala {
  private Scala() {}

  public static <T> Seq<T> seq(Collection<? extends T> items) {
    return JavaConverters.asScalaBuffer(new ArrayList<T>(items)).toList();
  }

  @SafeVarargs
  public static <T> Seq<T> seqOf(T... items) {
    return seq(Arrays.asList(items));
  }

  public static <T> List<T> list(scala.collection.Iterable<? extends T> items) {
    return new ArrayList<>(JavaConverters.asJavaCollection(items));
  }

  public static <K, V> scala.collection.immutable.Map<K, V> map(Map<K, V> entries) {
    return JavaConverters.mapAsScalaMap(entries).toMap(Predef.$conforms());
  }

  public static <K, V> Map<K, V> javaMap(scala.collection.Map<K, V> entries) {
    return new java.util.LinkedHashMap<>(JavaConverters.mapAsJavaMap(entries));
  }

  public static <T> Option<T> some(T value) {
    return Option.apply(value);
  }

  public static <T> Option<T> none() {
    return Option.empty();
  }

  public static <T> Option<T> option(@Nullable T value) {
    return Option.apply(value);
  }

  public static <T> Optional<T> optional(Option<T> value) {
    return value.isDefined() ? Optional.ofNullable(value.get()) : Optional.empty();
  }

  /** The arguments of a case class's constructor. */
  public static Stream<Object> fields(scala.Product instance) {
    return IntStream.range(0, instance.productArity()).mapToObj(instance::productElement);
  }

  /** The same, with one of them, found by identity, replaced. */
  static Object[] fieldsWith(scala.Product instance, Object old, Object replacement) {
    return fields(instance).map(field -> field == old ? replacement : field).toArray();
  }

  public static <T> ClassTag<T> classTag(Class<? super T> type) {
    return scala.reflect.ClassTag$.MODULE$.apply(type);
  }

  /** A rewrite for Catalyst's transforms; it returns its argument to leave a node alone. */
  public static <T> PartialFunction<T, T> rewrite(UnaryOperator<T> rewrite) {
    return new AbstractPartialFunction<T, T>() {
      @Override
      public boolean isDefinedAt(T node) {
        return true;
      }

      @Override
      public T apply(T node) {
        return rewrite.apply(node);
      }
    };
  }
}

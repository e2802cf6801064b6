package dev.skep.hash;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.skep.bucket.BucketingVersion;
import dev.skep.bucket.HashFunction;
import dev.skep.spark.GeneratedCode;
import dev.skep.spark.IntExpression;
import dev.skep.spark.Scala;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.IndexedSeq;
import scala.collection.Seq;

/** Hive's hash of one or more keys. It is never NULL: a NULL key counts as 0. */
public final class HiveHash extends IntExpression {
  private static final long serialVersionUID = 1;

  private final Seq<Expression> keys;
  private final HashSpec spec;
  private transient volatile ValueHash @Nullable [] interpreted;

  public HiveHash(Seq<Expression> keys, HashSpec spec) {
    this.keys = keys.toList();
    this.spec = spec;
  }

  /** The hash of resolved keys, whose Hive types come from their columns' metadata. */
  public static HiveHash of(
      List<? extends Expression> keys, BucketingVersion version, ZoneId sessionZone) {
    List<DataType> types = keys.stream().map(HiveTypes::of).collect(toList());
    return new HiveHash(Scala.seq(keys), HashSpec.of(version, types, sessionZone));
  }

  /** The SQL function that gives this version's hash. */
  public static String functionName(BucketingVersion version) {
    return version == BucketingVersion.V1 ? "hive_hash" : "murmur_hash";
  }

  public List<Expression> keys() {
    return Scala.list(keys);
  }

  public HashSpec spec() {
    return spec;
  }

  @Override
  public List<?> fields() {
    return Arrays.asList(keys, spec);
  }

  @Override
  public Seq<Expression> children() {
    return keys;
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
    return new HiveHash(children, spec);
  }

  @Override
  public boolean foldable() {
    return keys().stream().allMatch(Expression::foldable);
  }

  @Override
  public Object eval(InternalRow row) {
    ValueHash[] hashes = interpreted;
    if (hashes == null) {
      hashes = new ValueHash[keys.size()];
      Arrays.setAll(hashes, spec::hashOfKey);
      interpreted = hashes;
    }
    int hash = 0;
    for (int key = 0; key < hashes.length; key++) {
      hash = HashFunction.combine(hash, hashes[key].ofNullable(keys.apply(key).eval(row)));
    }
    return hash;
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    String specField = context.addReferenceObj("hashSpec", spec, HashSpec.class.getName());
    StringBuilder code = new StringBuilder("int " + result.value() + " = 0;\n");
    for (int position = 0; position < keys.size(); position++) {
      ExprCode key = keys.apply(position).genCode(context);
      code.append(
          String.format(
              "%s%n%s = %s.combine(%2$s, %s ? 0 : %s(%s));%n",
              key.code(),
              result.value(),
              HashFunction.class.getName(),
              key.isNull(),
              hashMethod(context, specField, position),
              key.value()));
    }
    return GeneratedCode.neverNull(code.toString(), result);
  }

  /** Each key has a field and a call site of its own, so the JIT inlines its hash. */
  private String hashMethod(CodegenContext context, String specField, int position) {
    ValueHash hash = spec.hashOfKey(position);
    String build = specField + ".hashOfKey(" + position + ")";
    if (hash instanceof ValueHash.OfLong) {
      return GeneratedCode.field(context, ValueHash.OfLong.class, build) + ".ofLong";
    } else if (hash instanceof ValueHash.OfDouble) {
      return GeneratedCode.field(context, ValueHash.OfDouble.class, build) + ".ofDouble";
    }
    return GeneratedCode.field(context, ValueHash.class, build) + ".of";
  }

  @Override
  public String prettyName() {
    return functionName(spec.version());
  }

  @Override
  public String sql() {
    return call(Expression::sql);
  }

  @Override
  public String toString() {
    return call(Expression::toString);
  }

  private String call(Function<Expression, String> text) {
    return keys().stream().map(text).collect(joining(", ", prettyName() + "(", ")"));
  }
}

package dev.skep.function;

import dev.skep.bucket.BucketingVersion;
import dev.skep.error.FunctionErrors;
import dev.skep.hash.HiveBucket;
import dev.skep.hash.HiveHash;
import dev.skep.spark.BuiltInFunctions;
import java.time.ZoneId;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.IntegerType;

/** Hive's hash and bucket number as SQL functions. */
public final class HashFunctions {
  private HashFunctions() {}

  public static void register() {
    for (BucketingVersion version : BucketingVersion.values()) {
      BuiltInFunctions.add(
          HiveHash.functionName(version),
          HiveHash.class,
          "_FUNC_(key, ...) - Returns Hive's hash of the keys under bucketing_version "
              + version.number()
              + ".",
          keys -> hash(keys, version));
    }
    BuiltInFunctions.add(
        HiveBucket.FUNCTION_NAME,
        HiveBucket.class,
        "_FUNC_(hash, count) - Returns the bucket, from 0 to count - 1, that Hive picks for a hash.",
        HashFunctions::bucket);
  }

  private static Expression hash(List<Expression> keys, BucketingVersion version) {
    if (keys.isEmpty()) {
      throw FunctionErrors.noKeys(HiveHash.functionName(version));
    }
    ZoneId zone = DateTimeUtils.getZoneId(SQLConf.get().sessionLocalTimeZone());
    return HiveHash.of(keys, version, zone);
  }

  private static Expression bucket(List<Expression> arguments) {
    if (arguments.size() == 2 && arguments.get(0).dataType() instanceof IntegerType) {
      Object count = arguments.get(1).foldable() ? arguments.get(1).eval(null) : null;
      if (arguments.get(1).dataType() instanceof IntegerType && count != null && (int) count > 0) {
        return new HiveBucket(arguments.get(0), (int) count);
      }
    }
    throw FunctionErrors.invalidBucketArguments(arguments);
  }
}

package dev.skep.hash;

import static dev.skep.bucket.BucketingVersion.V1;
import static dev.skep.bucket.BucketingVersion.V2;
import static dev.skep.hash.ReferenceHash.HIVE;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.bucket.BucketingVersion;
import dev.skep.spark.Scala;
import java.time.Duration;
import java.time.Period;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TimeZone;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Literal$;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.codegen.GenerateUnsafeProjection;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HiveHashTest {
  private static final ZoneId LOS_ANGELES = ZoneId.of("America/Los_Angeles");
  private static final int ROWS = 1000;

  private final TimeZone jvmZone = TimeZone.getDefault();

  @AfterEach
  void restoreJvmZone() {
    TimeZone.setDefault(jvmZone);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          boolean       | true                    | 1           | 1
          tinyint       | -1                      | -1          | -1
          smallint      | 1                       | 1           | 1484957954
          int           | 1                       | 1           | 1321152925
          int           |                         | 0           | 0
          bigint        | 1                       | 1           | -913662660
          float         | 1.5                     | 1069547520  | -1009260869
          double        | 1.5                     | 1073217536  | 76905473
          double        | -0.0                    | -2147483648 | -1757926548
          decimal(5,2)  | 1.50                    | 466         | 864210675
          decimal(30,2) | 100.00                  | 3100        | 275017581
          string        | é                       | -1978       | -527561221
          string        | ''                      | 0           | -965378730
          varchar(5)    | abc                     | 126145      | -885266671
          char(5)       | 'abc  '                 | 126145      | -885266671
          date          | 2020-02-29              | 18321       | 507400041
          timestamp     | 2020-02-29 12:34:56.789 | 949074396   | 563540027
          """)
  void literals(String hiveType, String text, int version1, int version2) {
    TimeZone.setDefault(TimeZone.getTimeZone(UTC));
    DataType type = DataType.fromDDL(hiveType);
    Expression key =
        new Cast(Literal.create(text, DataTypes.StringType), stored(type), Scala.some("UTC"));
    for (BucketingVersion version : BucketingVersion.values()) {
      HiveHash hash = new HiveHash(Scala.seqOf(key), HashSpec.of(version, List.of(type), UTC));
      assertThat(hash.eval(null))
          .isEqualTo(version == V1 ? version1 : version2)
          .isEqualTo(HIVE.hash(version, hiveType, text));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a boolean",
        "a tinyint",
        "a smallint",
        "a int",
        "a bigint",
        "a float",
        "a double",
        "a decimal(5,0)",
        "a decimal(18,4)",
        "a decimal(19,19)",
        "a decimal(38,10)",
        "a string",
        "a varchar(20)",
        "a char(7)",
        "a binary",
        "a date",
        "a array<varchar(20)>",
        "a map<string,bigint>",
        "a map<int,array<char(3)>>",
        "a array<struct<b:smallint,c:map<date,timestamp>,d:decimal(9,2),e:char(4)>>",
        "a int, b string, c double, d varchar(20), e date, f struct<g:boolean,h:float>"
      })
  void randomKeysHashAsInHive(String columns) {
    assertHashesAsHive(columns, UTC);
  }

  @ParameterizedTest
  @CsvSource({
    "UTC, UTC",
    "America/Los_Angeles, America/Los_Angeles",
    "UTC, America/Los_Angeles",
    "Asia/Kolkata, Etc/GMT+5",
    "America/Los_Angeles, Australia/Lord_Howe"
  })
  void timestampsHashAsInHive(ZoneId sessionZone, ZoneId jvmZone) {
    TimeZone.setDefault(TimeZone.getTimeZone(jvmZone));
    assertHashesAsHive("a timestamp", sessionZone);
    assertHashesAsHive("a timestamp_ntz", sessionZone);
  }

  @Test
  void intervalsHashAsInHive() {
    for (BucketingVersion version : BucketingVersion.values()) {
      assertThat(hashOf(Period.of(-3, -2, 0), version))
          .isEqualTo(HIVE.hash(version, "interval_year_month", "-3-2"));
      assertThat(hashOf(Duration.parse("P40DT1.25S"), version))
          .isEqualTo(HIVE.hash(version, "interval_day_time", "40 00:00:01.25"));
      assertThat(hashOf(Duration.parse("-P40DT1.25S"), version))
          .isEqualTo(HIVE.hash(version, "interval_day_time", "-40 00:00:01.25"));
    }
  }

  @Test
  void anExecutorUsesTheDriversTimeZone() {
    TimeZone.setDefault(TimeZone.getTimeZone(LOS_ANGELES));
    Expression noon = Literal.create(43_200_000_000L, DataTypes.TimestampType);
    byte[] task = SerializationUtils.serialize(HiveHash.of(List.of(noon), V1, UTC));
    int onDriver = HIVE.hash(V1, "timestamp", "1970-01-01 12:00:00");

    TimeZone.setDefault(TimeZone.getTimeZone(UTC));
    assertThat(SerializationUtils.<HiveHash>deserialize(task).eval(null))
        .isEqualTo(onDriver)
        .isNotEqualTo(HIVE.hash(V1, "timestamp", "1970-01-01 12:00:00"));
  }

  @Test
  void aSpecHoldsOnlyTheZonesThatMatter() {
    TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
    assertThat(spec(V1, "varchar(8)")).hasToString("v1(varchar(8))");
    assertThat(spec(V2, "timestamp_ntz")).hasToString("v2(timestamp_ntz)");
    assertThat(spec(V2, "timestamp")).hasToString("v2(timestamp) session=America/Los_Angeles");
    assertThat(spec(V2, "map<int,timestamp_ntz>"))
        .hasToString("v2(map<int,timestamp_ntz>) jvm=Asia/Tokyo");
  }

  @Test
  void specsDifferByVersionAndHiveType() {
    assertThat(spec(V1, "string"))
        .isEqualTo(HashSpec.of(V1, List.of(DataTypes.StringType), UTC))
        .isNotEqualTo(spec(V2, "string"))
        .isNotEqualTo(spec(V1, "varchar(8)"));
  }

  @Test
  void binaryHasNoReproducibleVersion2Hash() {
    assertThat(spec(V1, "binary").isReproducible()).isTrue();
    assertThat(spec(V2, "binary").isReproducible()).isFalse();
    assertThat(spec(V2, "array<struct<a:binary>>").isReproducible()).isFalse();
    assertThat(spec(V2, "map<int,binary>").isReproducible()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"10, 2", "-1, 7", "-2147483648, 0", ", 0"})
  void aBucketDropsTheSignBit(Integer hash, int expected) {
    HiveBucket bucket = new HiveBucket(Literal.create(hash, DataTypes.IntegerType), 8);
    assertThat(bucket.eval(null)).isEqualTo(expected);
    assertThat(generate(List.of(bucket)).apply(InternalRow.empty()).getInt(0)).isEqualTo(expected);
  }

  /** Hive hashes a row's key columns as it hashes a struct of them. */
  private static void assertHashesAsHive(String columns, ZoneId sessionZone) {
    StructType schema = StructType.fromDDL(columns);
    List<DataType> types = new ArrayList<>();
    List<Expression> keys = new ArrayList<>();
    for (StructField field : schema.fields()) {
      types.add(field.dataType());
      keys.add(new BoundReference(keys.size(), stored(field.dataType()), true));
    }
    String hiveType = schema.catalogString().replace("timestamp_ntz", "timestamp");
    UnsafeProjection toUnsafeRow = generate(keys);
    Random random = new Random(columns.hashCode());
    for (BucketingVersion version : BucketingVersion.values()) {
      HiveHash hash = new HiveHash(Scala.seq(keys), HashSpec.of(version, types, sessionZone));
      UnsafeProjection generated = generate(List.of(hash));
      for (int count = 0; count < ROWS; count++) {
        RandomKey key = RandomKey.present(schema, random, sessionZone);
        InternalRow row = (InternalRow) key.catalyst();
        assertThat(HIVE.hash(version, hiveType, key.hive()))
            .as("%s of %s", hash.spec(), key.hive())
            .isEqualTo(hash.eval(row))
            .isEqualTo(generated.apply(toUnsafeRow.apply(row)).getInt(0));
      }
    }
  }

  /** Unlike {@code UnsafeProjection.create}, this fails if the code does not compile. */
  private static UnsafeProjection generate(List<Expression> expressions) {
    return GenerateUnsafeProjection.generate(Scala.seq(expressions), false);
  }

  private static Object hashOf(Object value, BucketingVersion version) {
    return HiveHash.of(List.of(Literal$.MODULE$.apply(value)), version, UTC).eval(null);
  }

  private static HashSpec spec(BucketingVersion version, String type) {
    return HashSpec.of(version, List.of(DataType.fromDDL(type)), LOS_ANGELES);
  }

  private static DataType stored(DataType type) {
    return CharVarcharUtils.replaceCharVarcharWithString(type);
  }
}

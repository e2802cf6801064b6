package dev.skep.benchmark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.sum;

import dev.skep.Skep;
import dev.skep.settings.SkepSettings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Some of the races in {@code races.sql}, written with the DataFrame API. */
final class DataFrameRaces {
  static final Map<String, Function<SparkSession, Dataset<Row>>> BY_NAME = new LinkedHashMap<>();

  static {
    BY_NAME.put(
        "join",
        session ->
            session
                .table("carts")
                .join(session.table("sales"), "cart")
                .groupBy("state")
                .agg(count("*"), sum("units"), max("amount")));
    BY_NAME.put(
        "group-by-key",
        session ->
            session
                .table("sales")
                .groupBy("cart")
                .agg(sum("units").as("n"), max("amount").as("top"))
                .agg(count("*"), max("n"), max("top")));
    BY_NAME.put(
        "lookup",
        session ->
            session
                .table("sales_text")
                .where(col("item").equalTo(31415))
                .agg(count("*"), sum("units")));
    BY_NAME.put(
        "sample", session -> sample(session.table("sales_text")).agg(count("*"), sum("units")));
    BY_NAME.put(
        "write-parquet",
        session -> {
          session.table("sales_src").write().mode("overwrite").insertInto("out_parquet");
          return session.emptyDataFrame();
        });
  }

  private DataFrameRaces() {}

  private static Dataset<Row> sample(Dataset<Row> sales) {
    return SkepSettings.ENABLED.in(sales.sparkSession())
        ? Skep.sampleBucket(sales, 6, 16, "item")
        : sales.where(col("item").mod(16).equalTo(5));
  }
}

package dev.skep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.settings.HiveSettings;
import dev.skep.testing.SharedSpark;
import dev.skep.testing.SparkTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What each setting that no script case shows does, beside what happens without it. */
class SettingsIT extends SparkTest {
  private long files(String table) {
    return spark.table(table).inputFiles().length;
  }

  @ParameterizedTest
  @ValueSource(strings = {"mapfiles", "tezfiles", "sparkfiles"})
  void aMergeSwitchMergesAnInsertWithNoShuffle(String name) {
    run("CREATE TABLE t AS SELECT id FROM range(0, 30, 1, 3)");
    assertThat(files("t")).isEqualTo(3);
    run(
        "SET hive.merge." + name + "=true",
        "INSERT OVERWRITE TABLE t SELECT id FROM range(0, 30, 1, 3)");
    assertThat(files("t")).isOne();
    assertThat(rows("SELECT sum(id) FROM t")).containsExactly("435");
  }

  @Test
  void msckSkipsAStrayFolderUnlessToldToThrow() throws IOException {
    run("CREATE TABLE t (k int) PARTITIONED BY (p int)");
    Files.createDirectories(folder("t").resolve("stray"));
    Files.createDirectories(folder("t").resolve("p=1"));
    run("MSCK REPAIR TABLE t", "SET hive.msck.path.validation=throw");
    assertThat(rows("SHOW PARTITIONS t")).containsExactly("p=1");
    assertThat(errorOf("MSCK REPAIR TABLE t")).contains("SKEP_INVALID_PARTITION_FOLDER", "stray");
  }

  @Test
  void theStrictCheckYieldsToTheMode() {
    run(
        "CREATE TABLE t (k int) PARTITIONED BY (p int)",
        "SET hive.strict.checks.no.partition.filter=true");
    assertThat(errorOf("SELECT * FROM t")).contains("SKEP_NO_PARTITION_FILTER");
    run("SET hive.mapred.mode=nonstrict");
    assertThat(rows("SELECT * FROM t")).isEmpty();
  }

  @Test
  void theFormatCheckCanBeSwitchedOff(@TempDir Path folder) throws IOException {
    String load =
        "LOAD DATA LOCAL INPATH '"
            + Files.writeString(folder.resolve("rows"), "1\n")
            + "' INTO TABLE t";
    run("CREATE TABLE t (k int, v int)");
    assertThat(errorOf(load)).contains("SKEP_WRONG_FILE_FORMAT");
    run("SET hive.fileformat.check=false", load);
    assertThat(rows("SELECT * FROM t")).containsExactly("1\tNULL");
  }

  @Test
  void theNullPartitionCanHaveAnotherName() {
    run(
        "CREATE TABLE t (k int) PARTITIONED BY (s string, n int)",
        "SET hive.exec.default.partition.name=none",
        "INSERT INTO t VALUES (1, '', NULL)");
    assertThat(rows("SHOW PARTITIONS t")).containsExactly("s=none/n=none");
    assertThat(rows("SELECT * FROM t WHERE s IS NULL AND n IS NULL"))
        .containsExactly("1\tnone\tNULL");
  }

  @Test
  void extendedBooleansAreReadOnlyOnRequest() throws IOException {
    run("CREATE TABLE t (flag boolean)");
    Files.writeString(folder("t").resolve("rows"), "1\nf\n");
    assertThat(rows("SELECT * FROM t")).containsExactly("NULL", "NULL");
    run("SET hive.lazysimple.extended_boolean_literal=true");
    assertThat(rows("SELECT * FROM t")).containsExactly("true", "false");
  }

  @Test
  void theSeedPicksTheFileAtWhichASampleStarts() {
    run("CREATE TABLE t AS SELECT id FROM range(0, 3, 1, 3)");
    assertThat(rows("SELECT * FROM t TABLESAMPLE (1B)")).containsExactly("0");
    run("SET hive.sample.seednumber=5");
    assertThat(rows("SELECT * FROM t TABLESAMPLE (1B)")).containsExactly("2");
  }

  @Test
  void anExternalTableLosesItsFilesOnlyIfItSaysSo() {
    run(
        "CREATE EXTERNAL TABLE t (k int) PARTITIONED BY (p int) LOCATION '"
            + SharedSpark.home().resolve(database)
            + "'",
        "INSERT INTO t VALUES (1, 1), (2, 2)",
        "ALTER TABLE t DROP PARTITION (p=1)",
        "ALTER TABLE t SET TBLPROPERTIES ('external.table.purge'='true')",
        "ALTER TABLE t DROP PARTITION (p=2)");
    assertThat(folder("t").toFile().list()).containsExactly("p=1");
  }

  @Test
  void sparksFileSettingsHold() throws IOException {
    run(
        "SET spark.sql.files.maxRecordsPerFile=4",
        "SET spark.sql.parquet.compression.codec=gzip",
        "CREATE TABLE t STORED AS PARQUET AS SELECT id FROM range(0, 10, 1, 1)");
    assertThat(files("t")).isEqualTo(3);
    try (ParquetFileReader file =
        ParquetFileReader.open(
            HadoopInputFile.fromPath(hadoopPath("t", "000000_0"), new Configuration()))) {
      assertThat(file.getRowGroups().get(0).getColumns().get(0).getCodec())
          .isEqualTo(CompressionCodecName.GZIP);
    }
    Files.writeString(folder("t").resolve("damaged"), "not Parquet at all");
    run("SET spark.sql.files.ignoreCorruptFiles=true");
    assertThat(rows("SELECT sum(id) FROM t")).containsExactly("45");
  }

  @Test
  void anOrcTableHasItsOwnCompression() throws IOException {
    run("CREATE TABLE t STORED AS ORC TBLPROPERTIES ('orc.compress'='ZLIB') AS SELECT 1 AS k");
    try (org.apache.orc.Reader file =
        OrcFile.createReader(
            hadoopPath("t", "000000_0"), OrcFile.readerOptions(new Configuration()))) {
      assertThat(file.getCompressionKind()).isEqualTo(CompressionKind.ZLIB);
    }
  }

  private org.apache.hadoop.fs.Path hadoopPath(String table, String file) {
    return new org.apache.hadoop.fs.Path(folder(table).resolve(file).toUri());
  }

  @Test
  void aSettingComesFromHadoopsConfigurationAndThenFromTheSession() {
    Configuration hadoop = spark.sparkContext().hadoopConfiguration();
    try {
      hadoop.set("hive.sample.seednumber", "3");
      assertThat(rows("SET hive.sample.seednumber")).containsExactly("hive.sample.seednumber\t3");
      run("SET hive.sample.seednumber=4");
      assertThat(HiveSettings.SAMPLE_SEED.in(spark)).isEqualTo(4);
    } finally {
      hadoop.unset("hive.sample.seednumber");
    }
  }
}

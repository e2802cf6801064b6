package dev.skep.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.commit.Staging;
import dev.skep.testing.SharedHdfs;
import dev.skep.testing.SparkTest;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The trash, permissions, and the folders that must never be overwritten. */
class FileSafetyIT extends SparkTest {
  private final FileSystem hdfs = SharedHdfs.fileSystem();
  private Path home;

  @BeforeEach
  void moveToHdfs() {
    home = SharedHdfs.path("/safety/" + database);
    run(
        "CREATE DATABASE " + database + "_h LOCATION '" + home + "'",
        "USE " + database + "_h",
        "CREATE TABLE t (k int) PARTITIONED BY (p int)");
  }

  private Path inTrash(String relative) {
    return Path.mergePaths(new Path(hdfs.getTrashRoot(home), "Current"), new Path(home, relative));
  }

  @Test
  void droppedAndReplacedDataCanBePutBack() throws IOException {
    run(
        "INSERT INTO t VALUES (1, 1), (2, 2), (3, 3)",
        "ALTER TABLE t DROP PARTITION (p=1)",
        "INSERT OVERWRITE TABLE t PARTITION (p=2) VALUES (9)",
        "ALTER TABLE t DROP PARTITION (p=3) PURGE");
    assertThat(hdfs.exists(inTrash("t/p=2/000000_0"))).isTrue();
    assertThat(hdfs.exists(inTrash("t/p=3"))).isFalse();
    assertThat(hdfs.rename(inTrash("t/p=1"), new Path(home, "t/p=1"))).isTrue();
    run("MSCK REPAIR TABLE t");
    assertThat(rows("SELECT * FROM t")).containsExactly("1\t1", "9\t2");
  }

  @Test
  void autoPurgeSkipsTheTrash() throws IOException {
    run(
        "ALTER TABLE t SET TBLPROPERTIES ('auto.purge'='true')",
        "INSERT INTO t VALUES (1, 1), (2, 2)",
        "INSERT OVERWRITE TABLE t PARTITION (p=1) VALUES (3)",
        "ALTER TABLE t DROP PARTITION (p=2)");
    assertThat(hdfs.exists(inTrash("t"))).isFalse();
    assertThat(rows("SELECT * FROM t")).containsExactly("3\t1");
  }

  @Test
  void aDroppedTableCanBePutBack() throws IOException {
    run("CREATE TABLE flat AS SELECT 1 AS k", "SET fs.trash.interval=60", "DROP TABLE flat");
    assertThat(hdfs.rename(inTrash("flat"), new Path(home, "flat"))).isTrue();
    run("CREATE TABLE flat (k int)");
    assertThat(rows("SELECT * FROM flat")).containsExactly("1");
  }

  @Test
  void newFilesTakeTheModeGroupAndDefaultAclOfTheirTable() throws IOException {
    Path table = new Path(home, "t");
    hdfs.setPermission(table, new FsPermission("770"));
    hdfs.setOwner(table, null, "analysts");
    run("INSERT INTO t VALUES (1, 1)");
    assertThat(hdfs.getFileStatus(new Path(table, "p=1")).getPermission()).hasToString("rwxrwx---");
    FileStatus file = hdfs.getFileStatus(new Path(table, "p=1/000000_0"));
    assertThat(file.getPermission()).hasToString("rw-rw----");
    assertThat(file.getGroup()).isEqualTo("analysts");

    hdfs.modifyAclEntries(table, AclEntry.parseAclSpec("default:user:trino:r-x", true));
    run("INSERT INTO t VALUES (2, 2)");
    assertThat(hdfs.getAclStatus(new Path(table, "p=2/000000_0")).getEntries())
        .anyMatch(entry -> "trino".equals(entry.getName()));
  }

  @Test
  void aLiveWritersStagingFolderIsLeftAlone() throws IOException {
    try (Staging live =
        new Staging(new Path(home, "t"), spark.sparkContext().hadoopConfiguration())) {
      hdfs.setTimes(live.folder(), 1000, -1);
      run("INSERT INTO t VALUES (1, 1)");
      assertThat(hdfs.exists(live.folder())).isTrue();
    }
  }

  @Test
  void anOverwriteOfAWarehouseADatabaseOrTheRootIsRefused() {
    String warehouse = spark.conf().get("spark.sql.warehouse.dir");
    for (Object folder :
        List.of(SharedHdfs.path("/"), home, home.getParent(), warehouse, warehouse + "/x/..")) {
      assertThat(errorOf("INSERT OVERWRITE DIRECTORY '" + folder + "' SELECT 1"))
          .contains("SKEP_PROTECTED_FOLDER");
    }
    run("CREATE EXTERNAL TABLE everything (k int) LOCATION '" + home + "'");
    assertThat(errorOf("INSERT OVERWRITE TABLE everything VALUES (1)"))
        .contains("SKEP_PROTECTED_FOLDER");
  }
}

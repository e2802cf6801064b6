package dev.skep.testing;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** The one HDFS, with the trash and ACLs on, that all tests share. */
public final class SharedHdfs {
  /** By default a client that closes a file before its block is reported waits for 400 ms. */
  public static final String QUICK_CLOSE_SETTING =
      "spark.hadoop.dfs.client.block.write.locateFollowingBlock.initial.delay.ms";

  private static final MiniDFSCluster CLUSTER = Failable.call(SharedHdfs::start);

  private SharedHdfs() {}

  private static MiniDFSCluster start() throws IOException {
    Configuration conf = new Configuration();
    conf.set("fs.trash.interval", "60");
    conf.set("dfs.namenode.acls.enabled", "true");
    conf.set("dfs.replication", "1");
    // So that Spark gets a client of the class that its own settings name.
    conf.set("fs.hdfs.impl.disable.cache", "true");
    File home =
        Files.createTempDirectory(java.nio.file.Path.of("target").toAbsolutePath(), "hdfs")
            .toFile();
    return new MiniDFSCluster.Builder(conf, home).build();
  }

  public static FileSystem fileSystem() {
    return Holder.CLIENT;
  }

  public static Path path(String absolute) {
    return fileSystem().makeQualified(new Path(absolute));
  }

  private static final class Holder {
    static final FileSystem CLIENT = Failable.call(CLUSTER::getFileSystem);
  }
}

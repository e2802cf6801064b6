package dev.skep.settings;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The Hive settings that Skep honours, with Hive 3.1's defaults. */
public final class HiveSettings {
  private static final List<Setting<?>> DECLARED = new ArrayList<>();

  // Reducers.
  public static final Setting<Long> REDUCERS = number("mapreduce.job.reduces", "-1");
  public static final Setting<Long> BYTES_PER_REDUCER =
      number("hive.exec.reducers.bytes.per.reducer", "256000000");
  public static final Setting<Long> MAX_REDUCERS = number("hive.exec.reducers.max", "1009");

  // Writes.
  public static final Setting<Boolean> DYNAMIC_PARTITIONS =
      flag("hive.exec.dynamic.partition", "true");
  public static final Setting<String> DYNAMIC_PARTITION_MODE =
      text("hive.exec.dynamic.partition.mode", "strict");
  public static final Setting<Long> MAX_DYNAMIC_PARTITIONS =
      number("hive.exec.max.dynamic.partitions", "1000");
  public static final Setting<Long> MAX_DYNAMIC_PARTITIONS_PER_TASK =
      number("hive.exec.max.dynamic.partitions.pernode", "100");
  public static final Setting<Long> MAX_CREATED_FILES =
      number("hive.exec.max.created.files", "100000");
  public static final Setting<Boolean> ERROR_ON_EMPTY_PARTITION =
      flag("hive.error.on.empty.partition", "false");

  public static final Setting<Boolean> COMPRESS_OUTPUT = flag("hive.exec.compress.output", "false");

  // Small files.
  public static final Setting<Boolean> MERGE_AFTER_MAP = flag("hive.merge.mapfiles", "true");
  public static final Setting<Boolean> MERGE_AFTER_REDUCE = flag("hive.merge.mapredfiles", "false");
  public static final Setting<Boolean> MERGE_ON_TEZ = flag("hive.merge.tezfiles", "false");
  public static final Setting<Boolean> MERGE_ON_SPARK = flag("hive.merge.sparkfiles", "false");
  public static final Setting<Long> SMALL_FILE_BYTES =
      number("hive.merge.smallfiles.avgsize", "16000000");
  public static final Setting<Long> MERGED_FILE_BYTES =
      number("hive.merge.size.per.task", "256000000");

  // Reads.
  public static final Setting<Boolean> EXTENDED_BOOLEANS =
      flag("hive.lazysimple.extended_boolean_literal", "false");
  public static final Setting<Boolean> REQUIRE_PARTITION_FILTER =
      flag("hive.strict.checks.no.partition.filter", "false");
  public static final Setting<String> DEFAULT_PARTITION_NAME =
      text("hive.exec.default.partition.name", "__HIVE_DEFAULT_PARTITION__");
  public static final Setting<String> MAPRED_MODE = text("hive.mapred.mode", "nonstrict");
  public static final Setting<String> QUOTED_IDENTIFIERS =
      text("hive.support.quoted.identifiers", "column");
  public static final Setting<Long> SAMPLE_SEED = number("hive.sample.seednumber", "0");

  // Table and partition statements.
  public static final Setting<Boolean> DROP_IGNORES_MISSING =
      flag("hive.exec.drop.ignorenonexistent", "true");
  public static final Setting<String> MANAGED_FILE_FORMAT =
      text("hive.default.fileformat.managed", "none");
  public static final Setting<Boolean> ARCHIVE_ENABLED = flag("hive.archive.enabled", "false");

  public static final Setting<Boolean> CHECK_COLUMN_CHANGES =
      flag("hive.metastore.disallow.incompatible.col.type.changes", "true");
  public static final Setting<Boolean> CHECK_FILE_FORMAT = flag("hive.fileformat.check", "true");
  public static final Setting<String> MSCK_PATH_VALIDATION =
      text("hive.msck.path.validation", "throw");

  // Scripts and the shell.
  public static final Setting<Boolean> SUBSTITUTE_VARIABLES =
      flag("hive.variable.substitute", "true");
  public static final Setting<Boolean> IGNORE_ERRORS = flag("hive.cli.errors.ignore", "false");
  public static final Setting<Boolean> PRINT_HEADER = flag("hive.cli.print.header", "false");

  private HiveSettings() {}

  public static List<Setting<?>> all() {
    return Collections.unmodifiableList(DECLARED);
  }

  private static Setting<Boolean> flag(String key, String defaultText) {
    return declare(Setting.flag(key, defaultText));
  }

  private static Setting<Long> number(String key, String defaultText) {
    return declare(Setting.number(key, defaultText));
  }

  private static Setting<String> text(String key, String defaultText) {
    return declare(Setting.text(key, defaultText));
  }

  private static <T> Setting<T> declare(Setting<T> setting) {
    DECLARED.add(setting);
    return setting;
  }
}

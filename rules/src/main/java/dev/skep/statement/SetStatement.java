package dev.skep.statement;

import static java.util.Collections.singletonList;

import dev.skep.placement.Reducers;
import dev.skep.rule.SkepCommand;
import dev.skep.settings.HiveSettings;
import dev.skep.settings.Setting;
import dev.skep.settings.SkepSettings;
import dev.skep.spark.Scala;
import dev.skep.write.WriteLimits;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.command.SetCommand;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Tuple2;

/**
 * SET for Hive's settings and Skep's: it checks the value, and shows the default of one not set.
 */
public final class SetStatement {
  private static final String PARTITIONS_BEFORE =
      "spark.sql.skep.internal.shufflePartitionsBeforeReducers";
  private static final StructType COLUMNS =
      new StructType()
          .add("key", DataTypes.StringType, false)
          .add("value", DataTypes.StringType, false);

  private SetStatement() {}

  public static LogicalPlan plan(SparkSession session, SetCommand command) {
    if (command.kv().isEmpty()) {
      return command;
    }
    String written = command.kv().get()._1();
    String key = StringUtils.removeStart(written, "hiveconf:");
    Optional<String> value = Scala.optional(command.kv().get()._2());
    Optional<Setting<?>> setting =
        Stream.concat(HiveSettings.all().stream(), SkepSettings.ALL.stream())
            .filter(
                known ->
                    known
                        .key()
                        .equals(key.equals(Reducers.OLD_KEY) ? HiveSettings.REDUCERS.key() : key))
            .findFirst();
    if (!setting.isPresent() && !(key.startsWith("hive.") && value.isPresent())) {
      return key.equals(written)
          ? command
          : new SetCommand(Scala.some(new Tuple2<>(key, command.kv().get()._2())));
    }
    return SkepCommand.returning(
        "SetHiveSetting",
        COLUMNS,
        () -> {
          value.ifPresent(
              text -> set(session, setting.map(Setting::key).orElse(key), setting, text));
          String shown =
              value.orElseGet(
                  () ->
                      Setting.givenText(session, setting.get().key())
                          .orElse(setting.get().defaultText()));
          return singletonList(RowFactory.create(key, shown));
        });
  }

  private static void set(
      SparkSession session, String key, Optional<Setting<?>> setting, String text) {
    setting.ifPresent(known -> known.parse(text));
    if (key.equals(HiveSettings.REDUCERS.key())) {
      followReducers(session.sessionState().conf(), HiveSettings.REDUCERS.parse(text));
    }
    if (key.equals(HiveSettings.QUOTED_IDENTIFIERS.key())) {
      session
          .conf()
          .set(
              SQLConf.SUPPORT_QUOTED_REGEX_COLUMN_NAME().key(),
              text.trim().equalsIgnoreCase("none"));
    }
    session.conf().set(key, text);
  }

  /** A count sets Spark's shuffle partitions too, and taking it away gives back what they were. */
  private static void followReducers(SQLConf conf, long count) {
    WriteLimits.checkParts("reducers", count);
    String key = SQLConf.SHUFFLE_PARTITIONS().key();
    String now = conf.getConfString(key);
    boolean following =
        conf.contains(PARTITIONS_BEFORE)
            && now.equals(conf.getConfString(HiveSettings.REDUCERS.key(), "").trim());
    String before = following ? conf.getConfString(PARTITIONS_BEFORE) : now;
    conf.setConfString(PARTITIONS_BEFORE, before);
    conf.setConfString(key, count > 0 ? Long.toString(count) : before);
  }
}

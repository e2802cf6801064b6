package dev.skep.script;

import dev.skep.settings.HiveSettings;
import dev.skep.settings.Setting;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringSubstitutor;
import org.apache.commons.text.matcher.StringMatcherFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;

/**
 * A script's variables, replaced as Hive does. An unknown one stays as it is: Spark would make it
 * empty, and so aim {@code '/data/${day}'} at all of {@code /data}.
 */
final class Variables {
  private static final Pattern SETTING = Pattern.compile("^(hivevar|hiveconf|spark|sparkconf):");

  private final SparkSession session;
  private final StringSubstitutor substitutor;

  Variables(SparkSession session) {
    this.session = session;
    this.substitutor =
        new StringSubstitutor(this::valueOf)
            .setEnableSubstitutionInVariables(true)
            .setEscapeChar('\0')
            .setValueDelimiterMatcher(StringMatcherFactory.INSTANCE.noneMatcher());
  }

  String replaceIn(String text) {
    return session.sessionState().conf().variableSubstituteEnabled()
            && HiveSettings.SUBSTITUTE_VARIABLES.in(session)
        ? substitutor.replace(text)
        : text;
  }

  /** Runs a statement with its variables replaced, and keeps Spark from emptying those left. */
  void run(String statement, Consumer<String> execute) {
    String text = replaceIn(statement);
    SQLConf conf = session.sessionState().conf();
    if (!text.contains("${") || !conf.variableSubstituteEnabled()) {
      execute.accept(text);
      return;
    }
    String key = SQLConf.VARIABLE_SUBSTITUTE_ENABLED().key();
    conf.setConfString(key, "false");
    try {
      execute.accept(text);
    } finally {
      conf.setConfString(key, "true");
    }
  }

  private @Nullable String valueOf(String name) {
    if (name.startsWith("env:")) {
      return System.getenv(StringUtils.removeStart(name, "env:"));
    }
    // SET system:key=value keeps its value in the session, under that whole name.
    return Setting.givenText(session, SETTING.matcher(name).replaceFirst(""))
        .orElse(
            name.startsWith("system:")
                ? System.getProperties().getProperty(StringUtils.removeStart(name, "system:"))
                : null);
  }
}

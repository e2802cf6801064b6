package dev.skep.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/** The tables and races in {@code races.sql}, each as its sections of HiveQL. */
final class Races {
  private static final Pattern HEADING =
      Pattern.compile("-- (table|race|before|stock|native|answer)( \\S+)?");

  final Map<String, String> tables = new LinkedHashMap<>();

  /** For each race, its sections by name. The timed query is under {@code race}. */
  final Map<String, Map<String, String>> byName = new LinkedHashMap<>();

  Races() throws IOException {
    Map<String, String> sections = new HashMap<>();
    Map<String, String> owner = sections;
    String key = "";
    for (String line :
        StringUtils.split(IOUtils.toString(Races.class.getResource("races.sql"), UTF_8), '\n')) {
      Matcher heading = HEADING.matcher(line);
      if (!heading.matches()) {
        owner.merge(key, line + "\n", String::concat);
      } else if (heading.group(1).equals("table")) {
        owner = tables;
        key = heading.group(2).trim();
      } else {
        key = heading.group(1);
        if (key.equals("race")) {
          sections = new HashMap<>();
          byName.put(heading.group(2).trim(), sections);
        }
        owner = sections;
      }
    }
  }
}

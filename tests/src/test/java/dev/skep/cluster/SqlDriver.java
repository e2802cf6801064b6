package dev.skep.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.skep.testing.SessionEngine;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import org.apache.spark.sql.SparkSession;

/** A Spark application that runs each JSON string on its input as SQL, and answers in JSON. */
public final class SqlDriver {
  /** Starts a session with the default settings. */
  static final String NEW_SESSION = "NEW SESSION";

  private SqlDriver() {}

  public static void main(String[] arguments) throws IOException {
    PrintStream answers = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    System.setOut(System.err);
    ObjectMapper json = new ObjectMapper();
    SparkSession root = SparkSession.builder().getOrCreate();
    SessionEngine engine = new SessionEngine(root);
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      String sql = json.readValue(line, String.class);
      if (sql.equals(NEW_SESSION)) {
        engine.close();
        engine = new SessionEngine(root.newSession());
        sql = "SET spark.app.name";
      }
      answers.println(json.writeValueAsString(engine.run(sql)));
    }
    root.stop();
  }
}

package dev.skep.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.SkepExtension;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.function.FailableSupplier;
import org.apache.spark.launcher.JavaModuleOptions;
import org.apache.spark.sql.delta.DeltaLog;

/** Starts JVMs from a Spark home made of the Maven artifacts, which has no Skep in it. */
final class Processes {
  static final Path HOME = Failable.call(Processes::createHome);
  static final Path SKEP_JAR = jarOf(SkepExtension.class);
  static final String DELTA_JARS =
      jarOf(DeltaLog.class) + "," + jarOf(io.delta.storage.LogStore.class);

  private Processes() {}

  private static Path createHome() throws IOException {
    Path home = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "spark-home");
    Files.createDirectories(home.resolve("jars"));
    Files.createFile(home.resolve("RELEASE"));
    for (String entry :
        StringUtils.split(System.getProperty("java.class.path"), File.pathSeparator)) {
      Path jar = Path.of(entry);
      if (entry.endsWith(".jar")
          && !jar.getFileName()
              .toString()
              .matches("(skep|delta|junit|assertj|mockito|hadoop-client-minicluster).*")) {
        Files.createSymbolicLink(home.resolve("jars").resolve(jar.getFileName()), jar);
      }
    }
    Path classes = Path.of("target", "test-classes");
    try (JarOutputStream application =
            new JarOutputStream(Files.newOutputStream(home.resolve("application.jar")));
        Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        application.putNextEntry(new JarEntry(classes.relativize(file).toString()));
        Files.copy(file, application);
      }
    }
    Files.writeString(
        Files.createDirectories(home.resolve("conf")).resolve("log4j2.properties"),
        "rootLogger.level=warn\nrootLogger.appenderRef.a.ref=a\nappender.a.type=Console\nappender.a.name=a\nappender.a.target=SYSTEM_ERR\n");
    return home;
  }

  private static Path jarOf(Class<?> type) {
    return Path.of(
        Failable.call(() -> type.getProtectionDomain().getCodeSource().getLocation().toURI()));
  }

  static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The arguments are the JVM's options, its main class and that class's arguments. */
  static Process start(String name, String host, List<String> arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                HOME.resolve("conf") + ":" + HOME.resolve("jars/*")));
    command.addAll(List.of(StringUtils.split(JavaModuleOptions.defaultModuleOptions())));
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Duser.timezone=UTC"));
    command.addAll(arguments);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(Failable.call(() -> Files.createTempDirectory(HOME, name)).toFile());
    builder.redirectError(new File(builder.directory(), "log"));
    builder
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME",
                HOME.toString(),
                "SPARK_SCALA_VERSION",
                "2.12",
                "SPARK_LOCAL_IP",
                host,
                "SPARK_LOCAL_HOSTNAME",
                host));
    Process process = Failable.call(builder::start);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(process)));
    return process;
  }

  static void stop(Process process) {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  static void await(String what, FailableSupplier<Boolean, Exception> condition) {
    Instant deadline = Instant.now().plusSeconds(120);
    while (!Failable.get(condition)) {
      assertThat(Instant.now()).as("waiting for " + what).isBefore(deadline);
      Failable.run(() -> Thread.sleep(20));
    }
  }

  static void awaitPort(int port) {
    await(
        "port " + port,
        () -> {
          try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
          } catch (ConnectException notYet) {
            return false;
          }
        });
  }
}

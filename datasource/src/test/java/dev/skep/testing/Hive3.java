package dev.skep.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a test's own class on Hive 3.1.3's SerDe library, in place of the Hive 2.3 inside Spark. The
 * class is compiled against Hive 2.3, so it can call whatever the two have in common. It speaks to
 * the test through a public interface that mentions none of Hive's types.
 */
public final class Hive3 extends URLClassLoader {
  private final String guest;

  private Hive3(Class<?> guest) {
    super(classPath(guest), guest.getClassLoader());
    this.guest = guest.getName();
  }

  /** An instance of {@code guest}, which must be public with a public constructor. */
  public static <T> T load(Class<T> contract, Class<? extends T> guest) {
    try {
      return contract.cast(
          new Hive3(guest).loadClass(guest.getName()).getConstructor().newInstance());
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError("Cannot load " + guest + " on Hive 3", failure);
    }
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    boolean isolated =
        name.equals(guest)
            || name.startsWith(guest + "$")
            || name.startsWith("org.apache.hadoop.hive.")
            || name.startsWith("org.apache.hive.");
    if (!isolated) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded == null ? findClass(name) : loaded;
  }

  private static URL[] classPath(Class<?> guest) {
    List<URL> path = new ArrayList<>();
    path.add(guest.getProtectionDomain().getCodeSource().getLocation());
    try (DirectoryStream<Path> jars = Files.newDirectoryStream(Path.of("target", "hive3"))) {
      for (Path jar : jars) {
        path.add(jar.toUri().toURL());
      }
    } catch (IOException failure) {
      throw new UncheckedIOException("The build copies Hive 3's jars to target/hive3", failure);
    }
    return path.toArray(URL[]::new);
  }
}

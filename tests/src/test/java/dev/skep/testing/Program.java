package dev.skep.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;

/** What a finished program printed, and its exit status. */
public record Program(int status, String out, String err) {
  public static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();

  public static Program run(
      Path folder, Map<String, String> environment, String input, Object... command)
      throws IOException, InterruptedException {
    Path out = Files.createTempFile(folder, "out", ".txt");
    Path err = Files.createTempFile(folder, "err", ".txt");
    ProcessBuilder builder =
        new ProcessBuilder(Arrays.stream(command).map(Object::toString).toList())
            .directory(folder.toFile())
            .redirectInput(
                Files.writeString(Files.createTempFile(folder, "in", ".txt"), input).toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    if (!process.waitFor(10, TimeUnit.MINUTES)) {
      process.destroyForcibly();
    }
    return new Program(process.waitFor(), Files.readString(out), Files.readString(err));
  }

  /** Its standard output, once it is known to have succeeded. */
  public String output() {
    assertThat(status).as(StringUtils.right(err, 5000)).isZero();
    return out;
  }
}

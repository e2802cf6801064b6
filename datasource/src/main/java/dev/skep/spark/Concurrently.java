package dev.skep.spark;

import static java.util.stream.Collectors.toList;

import java.security.PrivilegedAction;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** Runs many small file system calls side by side on the driver, as the calling user. */
public final class Concurrently {
  private static final int THREADS = 16;

  private Concurrently() {}

  /** The results, in order. On a failure it waits for the calls under way, then throws. */
  public static <T, R> List<R> map(List<T> items, Function<T, R> work) {
    if (items.size() <= 1) {
      return items.stream().map(work).collect(toList());
    }
    AtomicReferenceArray<R> results = new AtomicReferenceArray<>(items.size());
    AtomicInteger next = new AtomicInteger();
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    PrivilegedAction<Boolean> worker =
        () -> {
          for (int i = next.getAndIncrement();
              i < items.size() && failure.get() == null;
              i = next.getAndIncrement()) {
            results.set(i, work.apply(items.get(i)));
          }
          return true;
        };
    UserGroupInformation user = Failable.call(UserGroupInformation::getCurrentUser);
    CompletableFuture<?>[] workers = new CompletableFuture<?>[Math.min(THREADS, items.size())];
    Arrays.setAll(
        workers,
        i ->
            CompletableFuture.runAsync(() -> user.doAs(worker), Concurrently::startThread)
                .exceptionally(
                    thrown -> {
                      failure.compareAndSet(null, thrown.getCause());
                      return null;
                    }));
    // Not interruptible: a caller that undoes its work must know that none is still going on.
    CompletableFuture.allOf(workers).join();
    Throwable thrown = failure.get();
    if (thrown != null) {
      throw Failable.rethrow(thrown);
    }
    return IntStream.range(0, items.size()).mapToObj(results::get).collect(toList());
  }

  /** The items that pass, in order. */
  public static <T> List<T> filter(List<T> items, Predicate<T> test) {
    List<Boolean> passed = map(items, test::test);
    return IntStream.range(0, items.size())
        .filter(passed::get)
        .mapToObj(items::get)
        .collect(toList());
  }

  public static <T> void forEach(List<T> items, Consumer<T> work) {
    map(
        items,
        item -> {
          work.accept(item);
          return item;
        });
  }

  private static void startThread(Runnable work) {
    Thread thread = new Thread(work, "skep-files");
    thread.setDaemon(true);
    thread.start();
  }
}

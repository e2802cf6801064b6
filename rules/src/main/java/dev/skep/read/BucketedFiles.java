package dev.skep.read;

import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.skep.bucket.BucketLayout;
import dev.skep.bucket.SortColumn;
import dev.skep.proof.FileFacts;
import dev.skep.proof.LayoutClaim;
import dev.skep.scan.ScanFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scan's files seen as buckets. A file that is not yet proven counts as what its name claims. */
public final class BucketedFiles {
  // A merge has all of a bucket's files open at once, and each holds a row group in memory.
  private static final int MOST_FILES_MERGED = 128;
  private static final long ROW_GROUP_BYTES = 128L << 20;
  private static final long MOST_BYTES_MERGED = 256L << 20;

  private final List<ScanFile> files;
  private final @Nullable LayoutClaim model;
  private final int count;
  private final @Nullable String obstacle;

  BucketedFiles(List<ScanFile> files) {
    this.files = files;
    // The partition with the fewest buckets sets the count, and the others must be multiples of it.
    this.model =
        files.stream()
            .map(ScanFile::claim)
            .filter(Optional::isPresent)
            .map(Optional::get)
            .min(Comparator.comparingInt(claim -> claim.layout().count()))
            .orElse(null);
    this.count = model == null ? 0 : model.layout().count();
    this.obstacle = findObstacle();
  }

  private @Nullable String findObstacle() {
    if (model == null
        || !files.stream().allMatch(file -> file.claim().filter(this::fitsModel).isPresent())) {
      return BucketReasons.MIXED_LAYOUTS;
    }
    if (!model.spec().agreesWithEquality()) {
      return BucketReasons.FLOATING_KEY;
    }
    Optional<ScanFile> stray =
        files.stream().filter(file -> !bucketOf(file, count).isPresent()).findAny();
    return stray
        .map(
            file ->
                file.facts().isPresent()
                    ? BucketReasons.MISPLACED_ROWS
                    : BucketReasons.MIXED_LAYOUTS)
        .orElse(null);
  }

  private boolean fitsModel(LayoutClaim claim) {
    LayoutClaim first = requireNonNull(model);
    return claim.layout().count() % count == 0
        && claim.layout().keys().equals(first.layout().keys())
        && claim.spec().equals(first.spec());
  }

  /** Why the files cannot be read a bucket at a time, if they cannot. */
  public Optional<String> obstacle() {
    return Optional.ofNullable(obstacle);
  }

  public int count() {
    return count;
  }

  /** The count must divide {@link #count}. */
  public BucketUse unordered(int tasks) {
    return use(tasks, emptyList());
  }

  /** Empty unless each task's files are sorted alike, and few enough to merge. */
  public Optional<BucketUse> ordered(int tasks) {
    List<SortColumn> order = requireNonNull(model).layout().order();
    boolean sorted =
        !order.isEmpty()
            && files.stream()
                .allMatch(
                    file ->
                        file.claim().get().layout().order().equals(order)
                            && file.facts().map(FileFacts::isSorted).orElse(true));
    return sorted && groups(tasks).stream().allMatch(BucketedFiles::canMerge)
        ? Optional.of(use(tasks, order))
        : Optional.empty();
  }

  private BucketUse use(int tasks, List<SortColumn> order) {
    LayoutClaim claim = requireNonNull(model);
    return BucketUse.of(
        new BucketLayout(claim.layout().version(), claim.layout().keys(), tasks, order),
        claim.spec());
  }

  private static boolean canMerge(List<ScanFile> bucket) {
    return bucket.size() <= MOST_FILES_MERGED
        && bucket.stream().mapToLong(file -> Math.min(file.bytesToRead(), ROW_GROUP_BYTES)).sum()
            <= MOST_BYTES_MERGED;
  }

  public long largestTaskBytes(int tasks) {
    return groups(tasks).stream()
        .mapToLong(group -> group.stream().mapToLong(ScanFile::bytesToRead).sum())
        .max()
        .orElse(0);
  }

  private List<List<ScanFile>> groups(int tasks) {
    return group(files, tasks);
  }

  /** Every file must be known, or claimed, to be a single bucket. */
  static List<List<ScanFile>> group(List<ScanFile> files, int tasks) {
    List<List<ScanFile>> groups =
        Stream.<List<ScanFile>>generate(ArrayList::new).limit(tasks).collect(toList());
    files.forEach(file -> bucketOf(file, tasks).ifPresent(bucket -> groups.get(bucket).add(file)));
    return groups;
  }

  static OptionalInt bucketOf(ScanFile file, int buckets) {
    if (file.facts().isPresent()) {
      return file.facts().get().bucket(buckets);
    }
    OptionalInt named = file.file().namedBucket();
    return named.isPresent() ? OptionalInt.of(named.getAsInt() % buckets) : named;
  }
}

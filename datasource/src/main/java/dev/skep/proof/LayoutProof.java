package dev.skep.proof;

import static java.util.stream.Collectors.joining;

import dev.skep.commit.FolderFiles;
import dev.skep.files.DataFile;
import dev.skep.files.FilePaths;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.fs.Path;

/**
 * A parameter of a partition or table that says: under this claim, each of these files holds
 * exactly the bucket that its name gives. It stops counting as soon as a file or the claim changes.
 *
 * <p>Version 1 is {@code 1:<claim digest>:<fingerprint>:<sorted|unsorted>}.
 */
public final class LayoutProof {
  public static final String PARAMETER = "skep.layout.proof";

  private static final String VERSION = "1";

  private LayoutProof() {}

  /** Stores the proof if the facts bear the claim out, and otherwise removes any old one. */
  public static void record(
      Map<String, String> parameters,
      LayoutClaim claim,
      Path folder,
      Map<DataFile, FileFacts> facts) {
    int count = claim.layout().count();
    boolean asNamed =
        facts.entrySet().stream()
            .allMatch(
                entry -> {
                  OptionalInt named = entry.getKey().namedBucket();
                  return named.orElse(count) < count
                      && (entry.getValue().isEmpty()
                          || entry.getValue().bucket(count).equals(named));
                });
    if (asNamed) {
      boolean sorted = facts.values().stream().allMatch(FileFacts::isSorted);
      parameters.put(
          PARAMETER, prefix(claim, folder, facts.keySet()) + (sorted ? "sorted" : "unsorted"));
    } else {
      parameters.remove(PARAMETER);
    }
  }

  /**
   * The facts about every file, if the stored proof is about exactly these files and this claim.
   */
  public static Optional<Map<DataFile, FileFacts>> verify(FolderFiles listed, LayoutClaim claim) {
    String proof = listed.folder().parameters().getOrDefault(PARAMETER, "");
    if (!listed.files().isEmpty()
        && (proof.isEmpty()
            || !proof.startsWith(prefix(claim, listed.folder().location(), listed.files())))) {
      return Optional.empty();
    }
    Map<DataFile, FileFacts> facts = new HashMap<>();
    for (DataFile file : listed.files()) {
      FileFacts bucket = FileFacts.ofBucket(file.namedBucket().getAsInt(), claim.layout().count());
      facts.put(file, proof.endsWith(":sorted") ? bucket : bucket.unsorted());
    }
    return Optional.of(facts);
  }

  /** Names count from the folder, so that a proof survives a rename or an exchange. */
  private static String prefix(LayoutClaim claim, Path folder, Collection<DataFile> files) {
    String listing =
        files.stream()
            .map(
                file ->
                    FilePaths.relative(file.path(), folder)
                        + "\t"
                        + file.length()
                        + "\t"
                        + file.modificationTime())
            .sorted()
            .collect(joining("\n"));
    return VERSION
        + ":"
        + claim.digest()
        + ":"
        + DigestUtils.sha256Hex(listing).substring(0, 32)
        + ":";
  }
}

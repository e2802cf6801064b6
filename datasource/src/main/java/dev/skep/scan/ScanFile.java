package dev.skep.scan;

import dev.skep.files.DataFile;
import dev.skep.format.Storage;
import dev.skep.proof.FileFacts;
import dev.skep.proof.LayoutClaim;
import dev.skep.proof.Surveys;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;

/** A data file, with all that the planner knows about it. It stays on the driver. */
public final class ScanFile {
  private final DataFile file;
  private final Storage storage;
  private final InternalRow partition;
  private long bytesToRead;
  private @Nullable LayoutClaim claim;
  private @Nullable FileFacts proven;
  private Predicate<List<Expression>> folderTest = filters -> true;

  public ScanFile(DataFile file, Storage storage, InternalRow partition) {
    this.file = file;
    this.storage = storage;
    this.partition = partition;
    this.bytesToRead = file.length();
  }

  /** Notes the layout that the file is said to have, and the facts that a stored proof gives. */
  public ScanFile claiming(@Nullable LayoutClaim layout, @Nullable FileFacts facts) {
    claim = layout;
    proven = facts;
    return this;
  }

  /** Notes a test, on a scan's filters, of whether the file's folder can hold a wanted row. */
  ScanFile inFolder(Predicate<List<Expression>> test) {
    folderTest = test;
    return this;
  }

  /** The start of the file, with no claim to a layout. */
  ScanFile head(long bytes) {
    ScanFile head = new ScanFile(file, storage, partition);
    head.bytesToRead = Math.min(bytes, file.length());
    return head;
  }

  public DataFile file() {
    return file;
  }

  public Storage storage() {
    return storage;
  }

  public InternalRow partition() {
    return partition;
  }

  public long bytesToRead() {
    return bytesToRead;
  }

  public Optional<LayoutClaim> claim() {
    return Optional.ofNullable(claim);
  }

  /** From a stored proof, or from a survey that this driver has made. */
  public Optional<FileFacts> facts() {
    if (proven == null && claim != null) {
      proven = Surveys.recall(file, claim).orElse(null);
    }
    return Optional.ofNullable(proven);
  }

  boolean folderMayPass(List<Expression> filters) {
    return folderTest.test(filters);
  }
}

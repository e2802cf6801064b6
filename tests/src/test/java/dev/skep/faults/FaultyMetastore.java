package dev.skep.faults;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.MetaStorePreEventListener;
import org.apache.hadoop.hive.metastore.api.InvalidOperationException;
import org.apache.hadoop.hive.metastore.events.PreEventContext;

/** A listener inside the real metastore, which refuses a change where {@link Faults} says. */
public final class FaultyMetastore extends MetaStorePreEventListener {
  public FaultyMetastore(Configuration conf) {
    super(conf);
  }

  @Override
  public void onEvent(PreEventContext event) throws InvalidOperationException {
    try {
      if (!event.getEventType().name().startsWith("READ")) {
        Faults.step(event.getEventType());
      }
    } catch (IOException injected) {
      throw new InvalidOperationException(injected.getMessage());
    }
  }
}

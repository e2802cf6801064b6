package dev.skep.commit;

import dev.skep.metastore.HiveTable;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.thrift.TDeserializer;
import org.apache.thrift.TSerializer;
import org.apache.thrift.protocol.TCompactProtocol;
import org.jspecify.annotations.Nullable;

/** A partition as it was before a commit changed it; it may not have existed. */
final class PartitionImage {
  final String database;
  final String table;
  final String name;
  final @Nullable Partition before;

  PartitionImage(String database, String table, String name, @Nullable Partition before) {
    this.database = database;
    this.table = table;
    this.name = name;
    this.before = before;
  }

  static PartitionImage decode(List<String> fields) {
    Partition before = null;
    if (!fields.get(3).isEmpty()) {
      Partition partition = new Partition();
      Failable.run(
          () ->
              new TDeserializer(new TCompactProtocol.Factory())
                  .deserialize(partition, Base64.getDecoder().decode(fields.get(3))));
      before = partition;
    }
    return new PartitionImage(fields.get(0), fields.get(1), fields.get(2), before);
  }

  List<String> encode() {
    byte[] thrift =
        before == null
            ? new byte[0]
            : Failable.call(
                () -> new TSerializer(new TCompactProtocol.Factory()).serialize(before));
    return Arrays.asList(database, table, name, Base64.getEncoder().encodeToString(thrift));
  }

  boolean belongsTo(HiveTable owner) {
    return database.equals(owner.database()) && table.equals(owner.name());
  }
}

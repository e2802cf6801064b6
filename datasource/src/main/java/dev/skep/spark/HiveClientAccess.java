package dev.skep.spark;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.hive.HiveExternalCatalog;
import org.apache.spark.sql.hive.client.HiveClient;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** Reaches the metastore client inside Spark's Hive catalog. */
public final class HiveClientAccess {
  private static final String CLIENT_FIELD = "metaStoreClient";

  private HiveClientAccess() {}

  public static boolean isAvailable(SparkSession session) {
    return "hive".equals(session.sharedState().conf().get("spark.sql.catalogImplementation", ""));
  }

  /** Runs the work under Spark's lock on the client, with the client's class loader. */
  public static <T> T withClient(SparkSession session, Function<IMetaStoreClient, T> work) {
    HiveClient hive = sparkClient(session);
    return hive.withHiveState(
        () ->
            work.apply(ThriftBridge.of(IMetaStoreClient.class, unwatched(call(hive, "msClient")))));
  }

  /** The client's Thrift interface, which has batch calls that the client itself lacks. */
  public static ThriftHiveMetastore.Iface thriftInterface(IMetaStoreClient client) {
    return ThriftBridge.of(ThriftHiveMetastore.Iface.class, read(withoutProxies(client), "client"));
  }

  /** The client's own settings. An embedded metastore reads the very same object. */
  public static Configuration configuration(IMetaStoreClient client) {
    return (Configuration) read(withoutProxies(client), "conf");
  }

  private static Object withoutProxies(IMetaStoreClient client) {
    Object inner = client;
    while (Proxy.isProxyClass(inner.getClass())) {
      InvocationHandler handler = Proxy.getInvocationHandler(inner);
      inner =
          read(
              handler,
              FieldUtils.getField(handler.getClass(), "base", true) == null ? "client" : "base");
    }
    return inner;
  }

  /** From now on, lets the editor change each table and partition that Spark itself sends. */
  public static void watch(SparkSession session, Editor editor) {
    HiveClient hive = sparkClient(session);
    hive.withHiveState(
        () -> {
          // Hive sets up authorization on first use, and replaces its client as it does.
          Failable.call(() -> MethodUtils.invokeMethod(hive.getState(), "getCreateTableGrants"));
          Object client = call(hive, "msClient");
          if (unwatched(client) == client) {
            Class<?> type = client.getClass();
            Object watched =
                Proxy.newProxyInstance(
                    type.getClassLoader(),
                    ClassUtils.getAllInterfaces(type).toArray(new Class<?>[0]),
                    new Watcher(client, editor));
            Failable.run(
                () -> FieldUtils.writeField(call(hive, "client"), CLIENT_FIELD, watched, true));
          }
          return client;
        });
  }

  /** Changes the arguments of one of the client's methods, in place. */
  public interface Editor {
    boolean edits(String method);

    void edit(String method, List<Object> arguments, IMetaStoreClient client) throws TException;

    /** Sees each table that Spark fetches. */
    void fetched(Table table);
  }

  private static final class Watcher implements InvocationHandler {
    private final Object client;
    private final Editor editor;

    Watcher(Object client, Editor editor) {
      this.client = client;
      this.editor = editor;
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments)
        throws Throwable {
      if (editor.edits(method.getName())) {
        List<Object> own = ThriftBridge.copyAll(arguments, Watcher.class.getClassLoader());
        editor.edit(method.getName(), own, ThriftBridge.of(IMetaStoreClient.class, client));
        arguments =
            ThriftBridge.copyAll(own.toArray(), method.getDeclaringClass().getClassLoader())
                .toArray();
      }
      try {
        Object result = method.invoke(client, arguments);
        if (method.getName().equals("getTable") && result != null) {
          editor.fetched(
              (Table)
                  ThriftBridge.copyAll(new Object[] {result}, Watcher.class.getClassLoader())
                      .get(0));
        }
        return result;
      } catch (InvocationTargetException failure) {
        throw failure.getTargetException();
      }
    }
  }

  private static Object unwatched(Object client) {
    boolean watched =
        Proxy.isProxyClass(client.getClass())
            && Proxy.getInvocationHandler(client) instanceof Watcher;
    return watched ? ((Watcher) Proxy.getInvocationHandler(client)).client : client;
  }

  private static HiveClient sparkClient(SparkSession session) {
    return ((HiveExternalCatalog) session.sharedState().externalCatalog().unwrapped()).client();
  }

  private static Object call(HiveClient hive, String privateMethod) {
    return Failable.call(() -> MethodUtils.invokeMethod(hive, true, privateMethod));
  }

  private static Object read(Object owner, String field) {
    return Failable.call(() -> FieldUtils.readField(owner, field, true));
  }
}

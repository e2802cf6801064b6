package dev.skep.spark;

import static java.util.stream.Collectors.toList;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TDeserializer;
import org.apache.thrift.TException;
import org.apache.thrift.TSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Calls a metastore client that {@code spark.sql.hive.metastore.jars} has loaded in isolation. Its
 * Thrift classes are not ours, so objects cross in Thrift's own wire format.
 */
final class ThriftBridge implements InvocationHandler {
  private final Object client;

  private ThriftBridge(Object client) {
    this.client = client;
  }

  static <T> T of(Class<T> type, Object client) {
    return type.cast(
        type.isInstance(client)
            ? client
            : Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, new ThriftBridge(client)));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    ClassLoader theirs = client.getClass().getClassLoader();
    ClassLoader ours = method.getDeclaringClass().getClassLoader();
    Class<?>[] parameters = method.getParameterTypes();
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = ClassUtils.getClass(theirs, parameters[i].getName());
    }
    try {
      Object result =
          MethodUtils.getAccessibleMethod(client.getClass(), method.getName(), parameters)
              .invoke(client, copyAll(ArrayUtils.nullToEmpty(arguments), theirs).toArray());
      return result == null ? null : copy(result, ours);
    } catch (InvocationTargetException failure) {
      Object thrown = copy(failure.getTargetException(), ours);
      throw thrown instanceof TException
          ? (TException) thrown
          : new TException(failure.getTargetException());
    }
  }

  static List<Object> copyAll(Object[] values, ClassLoader target) {
    return Arrays.stream(values)
        .map(value -> value == null ? null : copy(value, target))
        .collect(toList());
  }

  private static Object copy(Object value, ClassLoader target) {
    if (value instanceof List) {
      return copyAll(((List<?>) value).toArray(), target);
    }
    Class<?> type = value.getClass();
    if (!type.getName().startsWith(Table.class.getPackage().getName())) {
      return value;
    }
    return Failable.call(
        () -> {
          Class<?> counterpart = target.loadClass(type.getName());
          if (counterpart == type) {
            return value;
          }
          Object bytes =
              MethodUtils.invokeMethod(
                  create(TSerializer.class, type.getClassLoader()), "serialize", value);
          Object copy = create(counterpart, target);
          MethodUtils.invokeMethod(create(TDeserializer.class, target), "deserialize", copy, bytes);
          return copy;
        });
  }

  private static Object create(Class<?> type, ClassLoader loader)
      throws ReflectiveOperationException {
    return loader.loadClass(type.getName()).getConstructor().newInstance();
  }
}

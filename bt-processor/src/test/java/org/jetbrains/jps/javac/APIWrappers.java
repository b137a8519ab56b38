package org.jetbrains.jps.javac;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import javax.annotation.processing.ProcessingEnvironment;

/**
 * Stands in for the class of this name in IntelliJ's builder, which processors find by reflection.
 */
public final class APIWrappers {
  private record Forwarding(Object real, Map<String, Object> answers) implements InvocationHandler {
    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments)
        throws ReflectiveOperationException {
      return answers.containsKey(method.getName())
          ? answers.get(method.getName())
          : method.invoke(real, arguments);
    }
  }

  private APIWrappers() {}

  public static ProcessingEnvironment wrap(ProcessingEnvironment real) {
    return wrap(real, Map.of());
  }

  /** The same, with other answers for the methods of these names. */
  public static ProcessingEnvironment wrap(
      ProcessingEnvironment real, Map<String, Object> answers) {
    return (ProcessingEnvironment)
        Proxy.newProxyInstance(
            APIWrappers.class.getClassLoader(),
            new Class<?>[] {ProcessingEnvironment.class},
            new Forwarding(real, answers));
  }

  /** Null for anything that was not wrapped here. */
  public static <T> T unwrap(Class<? extends T> type, T wrapper) {
    return Proxy.isProxyClass(wrapper.getClass())
            && Proxy.getInvocationHandler(wrapper) instanceof Forwarding forwarding
        ? type.cast(forwarding.real())
        : null;
  }
}

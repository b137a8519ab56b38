package dev.espalier.processor.meaning;

import dev.espalier.dsl.ActionLeaf;
import dev.espalier.dsl.Composite;
import dev.espalier.dsl.Count;
import dev.espalier.dsl.ForEach;
import dev.espalier.dsl.LoopBody;
import dev.espalier.dsl.Part;
import dev.espalier.dsl.Subtree;
import dev.espalier.dsl.TreeBuilder;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.stream.Stream;

/**
 * A builder that really runs: its nodes call the lambdas that Java has compiled. It has the kinds
 * that the random programs use, all of whose leaves succeed at once.
 */
final class RealBuilder {
  private interface Step {
    void run(Object robot) throws Throwable;
  }

  private RealBuilder() {}

  static Object create() {
    return proxy(TreeBuilder.class, List.of());
  }

  static void run(Object node, Object robot) throws Throwable {
    ((Step) node).run(robot);
  }

  private static Object proxy(Class<?> type, List<Step> steps) {
    return Proxy.newProxyInstance(
        RealBuilder.class.getClassLoader(),
        new Class<?>[] {type, Step.class},
        (proxy, method, arguments) -> {
          if (method.getDeclaringClass() != Step.class) {
            return proxy(
                method.getName().startsWith("forEach") ? ForEach.class : Composite.class,
                Stream.concat(steps.stream(), Stream.of(step(method.getName(), arguments)))
                    .toList());
          }
          for (Step step : steps) {
            step.run(arguments[0]);
          }
          return null;
        });
  }

  @SuppressWarnings("unchecked")
  private static Step step(String call, Object[] arguments) {
    return switch (call) {
      case "sequence" -> robot -> {};
      case "child" -> (Step) arguments[0];
      case "action" -> ((ActionLeaf<Object>) arguments[0])::call;
      case "on" -> on((Part<Object, Object>) arguments[0], (Subtree<Object>) arguments[1]);
      case "forEach" ->
          robot -> {
            for (Object item : ((Part<Object, List<?>>) arguments[0]).read(robot)) {
              run(((LoopBody<Object, Object>) arguments[1]).build(item), robot);
            }
          };
      case "forEachIndex" ->
          robot -> {
            for (int i = 0; i < ((Count<Object>) arguments[0]).read(robot); i++) {
              run(((LoopBody<Object, Integer>) arguments[1]).build(i), robot);
            }
          };
      default -> throw new UnsupportedOperationException(call);
    };
  }

  /** The subtree has one leaf, for whose call the part is read. */
  @SuppressWarnings("unchecked")
  private static Step on(Part<Object, Object> part, Subtree<Object> subtree) {
    Object node = subtree.build((TreeBuilder<Object>) create());
    return robot -> run(node, part.read(robot));
  }
}

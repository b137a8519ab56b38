package dev.espalier.processor.semantics;

import dev.espalier.processor.harness.Compilation;
import dev.espalier.processor.harness.Javac;
import dev.espalier.runtime.Behavior;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** Compiles trees into the package {@code trees}, and makes instances of the generated classes. */
final class TreeClasses {
  static final String PACKAGE = "trees";

  private TreeClasses() {}

  /** Sources are given by their simple class names. They must pass as Java 8 without a warning. */
  static Javac javac(Map<String, String> sources) {
    Javac javac = new Javac().options("--release", "8", "-Xlint:all,-options", "-Werror");
    new TreeMap<>(sources).forEach((name, text) -> javac.source(PACKAGE + "." + name, text));
    return javac;
  }

  static Compilation compile(Map<String, String> sources) {
    return javac(sources).compile().assertSucceeded();
  }

  /** Compiles the class {@code Holder} with these members. */
  static Compilation holder(String members) {
    return compile(Map.of("Holder", source("Holder", members)));
  }

  static Class<?> load(Compilation build, String className) {
    return build.load(PACKAGE + "." + className);
  }

  /** The source of a class with these members. */
  static String source(String className, String members) {
    return """
        package %s;

        import static java.util.concurrent.TimeUnit.*;

        import dev.espalier.annotations.*;
        import dev.espalier.dsl.*;
        import dev.espalier.processor.oracle.Controls;
        import dev.espalier.processor.semantics.StubRobot;
        import dev.espalier.runtime.*;

        @SuppressWarnings({"espalier", "espalier:RestartsOnFailure"})
        public class %s {
        %s}
        """
        .formatted(PACKAGE, className, members);
  }

  /** Compiles one builder expression for a robot, and binds the tree to it. */
  static Behavior tree(Object robot, String expression) {
    return create(treeClass(robot.getClass(), expression), robot);
  }

  static Class<?> treeClass(Class<?> robot, String expression) {
    String method =
        "@BehaviorTree(\"Tree\") static Node<%1$s> tree(TreeBuilder<%1$s> bt) { return %2$s; }\n"
            .formatted(robot.getCanonicalName(), expression);
    return load(holder(method), "Tree");
  }

  /** Calls the public constructor that takes this many arguments. */
  static Behavior create(Class<?> tree, Object... arguments) {
    for (Constructor<?> constructor : tree.getConstructors()) {
      Class<?>[] types = constructor.getParameterTypes();
      if (types.length == arguments.length
          && (types.length < 2 || types[1].isPrimitive() == arguments[1] instanceof Long)) {
        try {
          return (Behavior) constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
          throw new AssertionError(e);
        }
      }
    }
    throw new AssertionError(tree + " has no constructor for " + Arrays.toString(arguments));
  }
}

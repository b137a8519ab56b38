package dev.espalier.processor.semantics;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import dev.espalier.processor.EspalierProcessor;
import dev.espalier.runtime.Behavior;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.tools.JavaFileObject;

/** One run of javac with the real processor, and the classes that came of it. */
final class Javac extends ClassLoader {
  static final String PACKAGE = "trees";

  /** Generated code must pass as Java 8 without a warning. */
  private static final List<String> OPTIONS =
      List.of("--release", "8", "-Xlint:all,-options", "-Werror");

  private final Map<String, JavaFileObject> files = new HashMap<>();

  private Javac(Compilation compilation) {
    super(Javac.class.getClassLoader());
    for (JavaFileObject file : compilation.generatedFiles()) {
      files.put(Path.of(file.getName()).getFileName().toString(), file);
    }
  }

  /** Compiles sources, which are given by their simple class names. */
  static Javac compile(Map<String, String> sources) {
    return run(Compiler.javac().withProcessors(new EspalierProcessor()), sources);
  }

  /** Compiles sources that no processor sees, as in a stale build. */
  static Javac compileUnchecked(Map<String, String> sources) {
    return run(Compiler.javac().withProcessors(), sources);
  }

  private static Javac run(Compiler compiler, Map<String, String> sources) {
    Compilation compilation =
        compiler
            .withOptions(OPTIONS)
            .compile(
                new TreeMap<>(sources)
                    .entrySet().stream()
                        .map(
                            source ->
                                JavaFileObjects.forSourceString(
                                    PACKAGE + "." + source.getKey(), source.getValue()))
                        .toList());
    assertEquals(
        Compilation.Status.SUCCESS,
        compilation.status(),
        () ->
            compilation.diagnostics().stream()
                .limit(10)
                .map(Object::toString)
                .collect(Collectors.joining("\n")));
    return new Javac(compilation);
  }

  /** The source of a class with these members. */
  static String source(String className, String members) {
    return """
        package %s;

        import static java.util.concurrent.TimeUnit.*;

        import dev.espalier.annotations.*;
        import dev.espalier.dsl.*;
        import dev.espalier.processor.oracle.Controls;
        import dev.espalier.processor.semantics.Puppet;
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
    return compile(Map.of("Holder", source("Holder", method))).load("Tree");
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

  Class<?> load(String className) {
    try {
      return loadClass(PACKAGE + "." + className);
    } catch (ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }

  /** A class file or a generated source, by a name such as {@code Tree.java}. */
  byte[] file(String name) {
    try (InputStream in = files.get(name).openInputStream()) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Puts another build's version of a class in place of ours, before it is loaded. */
  void replace(String className, Javac other) {
    files.put(className + ".class", other.files.get(className + ".class"));
  }

  /** Saves all files below a folder that can then go on a class path. */
  void saveTo(Path folder) throws IOException {
    Path inPackage = Files.createDirectories(folder.resolve(PACKAGE));
    for (String name : files.keySet()) {
      Files.write(inPackage.resolve(name), file(name));
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    String fileName = name.substring(name.lastIndexOf('.') + 1) + ".class";
    if (!files.containsKey(fileName)) {
      throw new ClassNotFoundException(name);
    }
    byte[] bytes = file(fileName);
    return defineClass(name, bytes, 0, bytes.length);
  }
}

package dev.espalier.testkit.internal;

import dev.espalier.compiler.StoredTree;
import dev.espalier.runtime.TracedBehavior;
import dev.espalier.runtime.support.CompiledTree;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Reads the model of a compiled tree, and compiles traced variants of it. */
public final class Variants {
  private static final Map<Class<?>, StoredTree> MODELS = new ConcurrentHashMap<>();
  private static final AtomicInteger COUNT = new AtomicInteger();

  private Variants() {}

  public static StoredTree model(Class<?> tree) {
    return MODELS.computeIfAbsent(tree, key -> read(tree));
  }

  private static StoredTree read(Class<?> tree) {
    String resource = StoredTree.resource(tree.getName());
    try (InputStream in = tree.getResourceAsStream("/" + resource)) {
      if (in == null) {
        throw new IllegalArgumentException(
            CompiledTree.class.isAssignableFrom(tree)
                ? resource
                    + " is not on the class path. The processor writes it beside the class:"
                    + " rebuild, and keep it wherever tests use the tree."
                : tree.getName() + " is not a class that Espalier generated.");
      }

      return StoredTree.read(in);
    } catch (IOException e) {
      String fix = "Rebuild the tree with the bt-processor of the same version as bt-testkit.";
      throw new IllegalStateException("Cannot read " + resource + ". " + fix, e);
    }
  }

  /** A simple name that no other variant has. */
  public static String name(String stem) {
    return stem + "_" + COUNT.incrementAndGet();
  }

  /** The class joins its neighbour's package and loader, so it can call what that can. */
  public static Class<? extends TracedBehavior> compile(
      String simpleName, String source, Class<?> neighbour) {
    String home = neighbour.getPackageName();
    String name = home.isEmpty() ? simpleName : home + "." + simpleName;
    Map<String, byte[]> classes = MemoryCompiler.compile(name, source, neighbour);
    try {
      MethodHandles.Lookup lookup =
          MethodHandles.privateLookupIn(neighbour, MethodHandles.lookup());
      for (Map.Entry<String, byte[]> nested : classes.entrySet()) {
        if (!nested.getKey().equals(name)) {
          lookup.defineClass(nested.getValue());
        }
      }
      return lookup.defineClass(classes.get(name)).asSubclass(TracedBehavior.class);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException("Open the package " + home + " to the test kit's module.", e);
    }
  }
}

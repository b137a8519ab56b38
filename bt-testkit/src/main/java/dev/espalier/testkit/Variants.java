package dev.espalier.testkit;

import com.palantir.javapoet.ClassName;
import dev.espalier.compiler.internal.Backend;
import dev.espalier.compiler.internal.emit.Emitter;
import dev.espalier.compiler.internal.lower.Lowering;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Target;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.pack.Packer;
import dev.espalier.compiler.internal.store.StoredTree;
import dev.espalier.runtime.TracedBehavior;
import dev.espalier.runtime.support.CompiledTree;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Reads the model of a compiled tree, and compiles traced variants of it. */
final class Variants {
  private static final Map<Class<?>, TreeModel> MODELS = new ConcurrentHashMap<>();
  private static final AtomicInteger COUNT = new AtomicInteger();

  private Variants() {}

  static TreeModel model(Class<?> tree) {
    return MODELS.computeIfAbsent(tree, key -> onDeepStack(() -> read(tree)));
  }

  private static TreeModel read(Class<?> tree) {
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
      throw new IllegalStateException(
          "Cannot read "
              + resource
              + ". Rebuild the tree with the bt-processor of the same version as bt-testkit.",
          e);
    }
  }

  /** A name beside a class, which no other variant has. */
  static ClassName name(Class<?> neighbour, String stem) {
    return ClassName.get(neighbour.getPackageName(), stem + "_" + COUNT.incrementAndGet());
  }

  /** The class joins its neighbour's package and loader, so it can call what that can. */
  static Class<? extends TracedBehavior> compile(
      TreeModel original, Target target, Occurrence root, Class<?> neighbour) {
    TreeModel variant = original.with(target, root);
    String name = target.name().reflectionName();
    // The checks are left out: the tree has passed them, and a subtree on its own need not.
    String source =
        onDeepStack(
            () -> Emitter.source(variant, Packer.pack(Lowering.lower(variant)), Integer.MAX_VALUE));
    Map<String, byte[]> classes =
        onDeepStack(() -> MemoryCompiler.compile(name, source, neighbour));
    try {
      MethodHandles.Lookup home = MethodHandles.privateLookupIn(neighbour, MethodHandles.lookup());
      for (Map.Entry<String, byte[]> nested : classes.entrySet()) {
        if (!nested.getKey().equals(name)) {
          home.defineClass(nested.getValue());
        }
      }
      return home.defineClass(classes.get(name)).asSubclass(TracedBehavior.class);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(
          "Open the package " + neighbour.getPackageName() + " to the test kit's module.", e);
    }
  }

  static <T> T onDeepStack(Supplier<T> work) {
    try {
      return Backend.onDeepStack(work);
    } catch (CompletionException wrapped) {
      if (wrapped.getCause() instanceof RuntimeException cause) {
        // The test's line is of more use than the other thread's stack.
        throw cause instanceof IllegalArgumentException
            ? new IllegalArgumentException(cause.getMessage(), cause)
            : new IllegalStateException(cause.getMessage(), cause);
      }
      throw wrapped;
    }
  }
}

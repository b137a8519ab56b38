package dev.espalier.compiler.internal.store;

import dev.espalier.compiler.internal.model.TreeModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/**
 * A tree's model as a resource. Tests are compiled in another run than the tree, without its
 * source, so the test kit makes its variants of the tree from this. Generated code never reads it.
 */
public final class StoredTree {
  /** The stream holds arrays, strings and numbers, and nothing else is let in. */
  private static final ObjectInputFilter PLAIN_VALUES =
      ObjectInputFilter.Config.createFilter("java.lang.*;!*");

  private StoredTree() {}

  /** Where the blueprint of a generated class is, on the class path. */
  public static String resource(String className) {
    return "META-INF/espalier/" + className + ".tree";
  }

  /** The same tree always gives the same bytes. */
  public static byte[] bytes(TreeModel tree) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(new Disassembly().of(tree));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /**
   * Reads a blueprint. A deep tree needs a deep stack.
   *
   * @throws IOException also if it is damaged, or from a version with another model
   */
  public static TreeModel read(InputStream bytes) throws IOException {
    ObjectInputStream in = new ObjectInputStream(bytes);
    in.setObjectInputFilter(PLAIN_VALUES);
    try {
      return (TreeModel) Objects.requireNonNull(new Assembly().of(in.readObject()));
    } catch (ReflectiveOperationException | RuntimeException misfit) {
      throw new IOException("It does not fit this version's model: " + misfit, misfit);
    }
  }
}

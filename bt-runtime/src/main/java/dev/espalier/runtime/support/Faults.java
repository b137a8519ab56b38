package dev.espalier.runtime.support;

import dev.espalier.runtime.TickException;

/** Words the exceptions of a tree. */
public final class Faults {
  private static final String OWN_PACKAGE = "dev.espalier.runtime.support.";

  private Faults() {}

  /** A leaf, or an expression that a node reads, gave null. */
  public static RuntimeException returnedNull(String node) {
    return new TickException('"' + node + "\" returned null");
  }

  /** The object that an action was to start on is null. */
  public static RuntimeException noReceiver(String node) {
    return new TickException('"' + node + "\" cannot start, because its receiver is null");
  }

  /** A condition, or an action that was proved instant, gave neither SUCCESS nor FAILURE. */
  public static RuntimeException undecided(String kind, String node, @Nullable Object result) {
    return result == null
        ? returnedNull(node)
        : new TickException(
            "The "
                + kind
                + " \""
                + node
                + "\" returned RUNNING. It was changed or overridden after the tree was compiled: fix it and rebuild");
  }

  /** No case of a switch fits. */
  public static RuntimeException noCase(String node, @Nullable Object value) {
    return new TickException('"' + node + "\" has no case for " + value);
  }

  /** What to throw for a node's throwable: an unchecked one as it is, a checked one wrapped. */
  public static RuntimeException threw(String node, Throwable thrown) {
    return raise(isChecked(thrown) ? wrap(node, thrown) : thrown);
  }

  /** As {@link #threw}, for a call on the ticking thread, whose interrupt must not get lost. */
  public static RuntimeException callThrew(String node, Throwable thrown) {
    if (thrown instanceof InterruptedException) {
      Thread.currentThread().interrupt();
    }
    return threw(node, thrown);
  }

  /** Wraps a checked exception that its leaf did not declare. */
  static Throwable unchecked(Class<?> tree, Throwable thrown) {
    return isChecked(thrown) ? wrap(leafOnStack(tree, thrown), thrown) : thrown;
  }

  /**
   * Whether the user's code threw this type, which the tree may have wrapped since. The tree's own
   * complaints, such as about a null result, never count.
   */
  static boolean is(Throwable thrown, Class<?> type) {
    Throwable cause = thrown.getCause();
    boolean isWrapped = thrown instanceof TickException && cause != null && isChecked(cause);
    return isWrapped
        ? type.isInstance(cause)
        : !(thrown instanceof TickException) && type.isInstance(thrown);
  }

  private static boolean isChecked(Throwable thrown) {
    return !(thrown instanceof RuntimeException || thrown instanceof Error);
  }

  private static TickException wrap(String node, Throwable checked) {
    return new TickException('"' + node + "\" threw " + checked, checked);
  }

  /** An Error cannot be returned as a RuntimeException, so it is thrown from here. */
  static RuntimeException raise(Throwable unchecked) {
    if (unchecked instanceof Error) {
      throw (Error) unchecked;
    }
    return (RuntimeException) unchecked;
  }

  static RuntimeException reentered(Class<?> tree, String call) {
    return new TickException(
        '"'
            + leafOnStack(tree, new Throwable())
            + "\" called "
            + call
            + " while its tree was busy. From inside a leaf, use requestHalt(); from another thread, hand the call to the thread that ticks");
  }

  /**
   * The innermost method that the tree called. Reading it off the stack spares every tick the cost
   * of noting which leaf is being called.
   */
  private static String leafOnStack(Class<?> tree, Throwable thrown) {
    String callee = null;
    for (StackTraceElement frame : thrown.getStackTrace()) {
      String owner = frame.getClassName();
      if (owner.equals(tree.getName())) {
        if (callee != null) {
          return callee;
        }
      } else if (!owner.startsWith(OWN_PACKAGE)) {
        callee = frame.getMethodName();
      }
    }
    return tree.getSimpleName();
  }
}

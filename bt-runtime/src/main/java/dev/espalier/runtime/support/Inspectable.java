package dev.espalier.runtime.support;

/** A variant of a tree that shows all its state, so that the test kit can tell two states apart. */
public interface Inspectable {
  /** Is told each piece of state, always in the same order. */
  interface Visitor {
    /** Anything but a timer. */
    void value(Object value);

    /**
     * The timer of the node with this number, which is kept if it outlasts the node's activation.
     */
    void timer(int node, boolean isKept, long sinceNanos, long lengthNanos);
  }

  /** Shows the state between two ticks. */
  void inspect(Visitor visitor);
}

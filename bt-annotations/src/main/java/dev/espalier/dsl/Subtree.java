package dev.espalier.dsl;

/** A reference to a subtree method, or a lambda that builds a subtree. */
public interface Subtree<T> {
  /** Never called; the processor expands it. */
  Node<T> build(TreeBuilder<T> bt);
}

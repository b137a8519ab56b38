package dev.espalier.dsl;

/** One or more decorators, outermost first, that still lack their child. */
public interface Decorator<T> extends Decorators<T>, Leaves<T, Node<T>> {
  /** Puts the decorators around a subtree. */
  Node<T> child(Node<T> child);
}

package dev.espalier.dsl;

/** A node with several children. Each call gives a new value with one more child. */
public interface Composite<T> extends Node<T>, Leaves<T, Composite<T>> {
  /** Adds a subtree. */
  Composite<T> child(Node<T> child);
}

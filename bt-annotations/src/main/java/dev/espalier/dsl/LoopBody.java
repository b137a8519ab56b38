package dev.espalier.dsl;

/** A lambda that builds the subtree for one item of a loop. Its leaves may use the item. */
public interface LoopBody<T, E> {
  /** Never called; the processor expands it. */
  Node<T> build(E item);
}

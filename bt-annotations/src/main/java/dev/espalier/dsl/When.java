package dev.espalier.dsl;

/** A test that still lacks its first branch. */
public interface When<T> {
  /** Runs this subtree if the test is true. */
  Then<T> then(Node<T> branch);

  /** Runs this action if the test is true. */
  Then<T> then(ActionLeaf<? super T> action);

  /** A test with one branch. As it stands, it succeeds when the test is false. */
  interface Then<T> extends Node<T> {
    /** Runs this subtree if the test is false. */
    Node<T> otherwise(Node<T> branch);

    /** Runs this action if the test is false. */
    Node<T> otherwise(ActionLeaf<? super T> action);
  }
}

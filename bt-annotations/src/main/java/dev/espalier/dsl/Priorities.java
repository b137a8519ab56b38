package dev.espalier.dsl;

/**
 * Branches from the most urgent down. On every tick the first whose test holds is chosen, any other
 * is halted first, and the chosen one's result is the node's: a failure never falls through. With
 * no branch chosen, it fails.
 */
public interface Priorities<T> extends Node<T> {
  /** Runs this subtree for as long as the test holds. */
  Priorities<T> when(ConditionLeaf<? super T> test, Node<T> branch);

  /** Runs this action for as long as the test holds. */
  Priorities<T> when(ConditionLeaf<? super T> test, ActionLeaf<? super T> action);

  /** The same, with a test that is a subtree, which must hold no action and never run. */
  Priorities<T> when(Node<T> test, Node<T> branch);

  /** Begins this subtree when the test holds, and keeps it until it ends or a higher one begins. */
  Priorities<T> latch(ConditionLeaf<? super T> test, Node<T> branch);

  /** Begins this action when the test holds, and keeps it until it ends or a higher one begins. */
  Priorities<T> latch(ConditionLeaf<? super T> test, ActionLeaf<? super T> action);

  /** The same, with a test that is a subtree, which must hold no action and never run. */
  Priorities<T> latch(Node<T> test, Node<T> branch);

  /** Runs this subtree while no other branch is chosen. */
  Node<T> otherwise(Node<T> branch);

  /** Runs this action while no other branch is chosen. */
  Node<T> otherwise(ActionLeaf<? super T> action);
}

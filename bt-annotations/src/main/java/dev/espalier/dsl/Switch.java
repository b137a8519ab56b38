package dev.espalier.dsl;

/** A choice by an enum value. Every constant needs a case, unless there is an {@code otherwise}. */
public interface Switch<T, E> extends Node<T> {
  /** Runs this subtree for the constant. */
  Switch<T, E> when(E constant, Node<T> branch);

  /** Runs this action for the constant. */
  Switch<T, E> when(E constant, ActionLeaf<? super T> action);

  /** Runs this subtree for every other value, null included. */
  Node<T> otherwise(Node<T> branch);

  /** Runs this action for every other value, null included. */
  Node<T> otherwise(ActionLeaf<? super T> action);
}

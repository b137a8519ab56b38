package dev.espalier.dsl;

/**
 * Options of which each activation draws one, and runs it to its end. That one's result is the
 * node's. The odds of an option are its weight over the sum of all, so one with a weight of 0 never
 * runs.
 */
public interface Weighted<T> extends Node<T> {
  /** Adds a subtree. */
  Weighted<T> option(double weight, Node<T> branch);

  /** Adds an action. */
  Weighted<T> option(double weight, ActionLeaf<? super T> action);
}

package dev.espalier.dsl;

/** A loop over items that are known only at run time. */
public interface ForEach<T> extends Node<T> {
  /**
   * Keeps the position after a halt or a failure, so that the next activation starts with the item
   * that was not finished.
   */
  Node<T> withMemory();
}

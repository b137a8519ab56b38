package dev.espalier.dsl;

/**
 * A reference to an {@code @Action}, a lambda that calls one, an assignment, or one call of a
 * {@code void} method.
 */
public interface ActionLeaf<T> {
  /** Never called; the processor checks the real result type. */
  void call(T robot) throws Throwable;
}

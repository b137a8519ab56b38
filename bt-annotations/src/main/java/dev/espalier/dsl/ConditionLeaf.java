package dev.espalier.dsl;

/** A reference to a {@code @Condition}, a lambda that calls one, or any boolean expression. */
public interface ConditionLeaf<T> {
  /** Never called; the processor checks the real result type. */
  Object call(T robot) throws Throwable;
}

package dev.espalier.dsl;

/** An expression that picks a value out of the robot, such as {@code r -> r.arm}. */
public interface Part<T, P> {
  /** Never called; the processor compiles the expression. */
  P read(T robot);
}

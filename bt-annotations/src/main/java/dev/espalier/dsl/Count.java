package dev.espalier.dsl;

/** A count that is read from the robot. A negative one throws. */
public interface Count<T> {
  /** Never called; the processor compiles the expression. */
  int read(T robot);
}

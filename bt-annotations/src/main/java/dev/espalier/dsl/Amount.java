package dev.espalier.dsl;

/**
 * An amount of time, read from the robot when its node starts. Zero or less is over at once; NaN
 * throws.
 */
public interface Amount<T> {
  /** Never called; the processor compiles the expression. */
  double read(T robot);
}

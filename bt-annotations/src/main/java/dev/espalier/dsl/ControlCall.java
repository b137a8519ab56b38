package dev.espalier.dsl;

/**
 * A reference to a {@code @Control} method, or a lambda that calls one. A lambda declares the types
 * of its parameters: {@code (Rover r, Child child) -> r.whenAllowed(child, 3)}.
 *
 * @param <C> {@code Child} or {@code Children}
 */
public interface ControlCall<T, C> {
  /** Never called; the processor checks the real types. */
  Object call(T robot, C children) throws Throwable;

  /**
   * The same with state: each occurrence in a tree gets one {@code S}, made by its constructor
   * without parameters when the tree is constructed or reset. An {@code @OnStart} hook can set it
   * up for each activation.
   */
  interface WithState<T, C, S> {
    /** Never called; the processor checks the real types. */
    Object call(T robot, C children, S state) throws Throwable;
  }
}

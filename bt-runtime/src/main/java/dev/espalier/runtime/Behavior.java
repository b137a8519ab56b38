package dev.espalier.runtime;

/**
 * A compiled tree, bound to its robot. It is not thread-safe: make every call on the thread that
 * ticks it.
 *
 * <p>If a leaf or hook throws, every running action is halted and the tree is left idle and usable.
 * The first throwable then reaches the caller, a checked one inside a {@link TickException}, with
 * later ones suppressed in it.
 */
public interface Behavior {
  /** Runs one tick. A finished tree starts anew. Calling this from inside a leaf throws. */
  Status tick();

  /**
   * The last tick's result. It is FAILURE before the first tick, and after a halt or throw that cut
   * a run short.
   */
  Status status();

  /** Stops whatever runs. Calling this from inside a leaf throws; use {@link #requestHalt}. */
  void halt();

  /**
   * From inside a leaf or hook: no further leaf is called, the tree halts and the tick fails.
   * Between ticks it is {@link #halt}.
   */
  void requestHalt();

  /**
   * Halts, and leaves the tree as a new one. Only the robot's fields and the keys that are declared
   * as {@code inputs} outlast it. Random numbers go on where they were.
   */
  void reset();

  /**
   * As {@link #reset()}, and then the tree's random choices are those of a new one with this seed.
   */
  default void reset(long seed) {
    reset();
  }
}

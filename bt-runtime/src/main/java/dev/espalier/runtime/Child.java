package dev.espalier.runtime;

/**
 * The handle that a {@code @Control} method has to one child. It can tick and halt the child only
 * during the call that it was passed to. What a child throws stops the tree, even if the method
 * catches it.
 */
public interface Child {
  /**
   * Ticks the child; a second tick in one call of the method throws. A skipped child gives SUCCESS.
   */
  Status tick();

  /** Halts the child if it is running. */
  void halt();

  /** Whether the child last returned RUNNING and has not been halted since. */
  boolean isRunning();

  /** Whether the child's last tick was skipped, as that of a spent runOnce is. */
  boolean wasSkipped();
}

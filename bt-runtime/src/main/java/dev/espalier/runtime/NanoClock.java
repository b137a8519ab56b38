package dev.espalier.runtime;

/**
 * A tree's source of time. Only differences count, so values may be negative and may wrap around.
 */
@FunctionalInterface
public interface NanoClock {
  /** Reads {@link System#nanoTime}. */
  NanoClock SYSTEM = new SystemClock();

  /** The time in nanoseconds. It never runs backwards. */
  long nanoTime();
}

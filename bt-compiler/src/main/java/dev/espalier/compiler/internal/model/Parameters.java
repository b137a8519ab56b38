package dev.espalier.compiler.internal.model;

/** What a kind of node is given besides its children. Front ends read it into a {@link Detail}. */
public enum Parameters {
  NONE,
  /** A condition, which becomes its first child. */
  TEST,
  /** The user's code that its {@link Role} calls, or a script. */
  CODE,
  TIME,
  /** A time, of which zero means none. */
  TIME_LIMIT,
  /** A constant number of starts per second. */
  RATE,
  ROUNDS,
  RETRIES,
  ITEMS,
  /** How many successes, and how many failures, end it. */
  THRESHOLDS,
  /** How many failures are its own, once all children have ended. */
  FAILURES,
  PROBABILITY,
  WEIGHTS,
  CASES,
  LATCHES,
  THROWABLE
}

package dev.espalier.runtime;

/** The result of a tick. */
public enum Status {
  /** Done, and it worked. */
  SUCCESS,
  /** Done, and it did not work. */
  FAILURE,
  /** Not done: tick again. */
  RUNNING
}

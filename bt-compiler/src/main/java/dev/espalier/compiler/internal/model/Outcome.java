package dev.espalier.compiler.internal.model;

/** What a tick of a node can give. */
public enum Outcome {
  SUCCESS,
  FAILURE,
  RUNNING,
  SKIPPED;

  /** Swaps success and failure. */
  public Outcome inverted() {
    return this == SUCCESS ? FAILURE : this == FAILURE ? SUCCESS : this;
  }

  public boolean decides() {
    return this == SUCCESS || this == FAILURE;
  }
}

package dev.espalier.tools.internal.replay;

/**
 * What happened to a node.
 *
 * @param letter as in the recording
 */
record NodeEvent(char letter, int node) {
  static final char STARTED = 'b';
  static final char SUCCEEDED = 's';
  static final char FAILED = 'f';
  static final char RUNS = 'r';
  static final char SKIPPED = 'k';
  static final char HALTED = 'h';
  static final char THREW = 'x';

  /** Whether a tick of the node ended in this. */
  boolean isResult() {
    return letter == SUCCEEDED || letter == FAILED || letter == RUNS || letter == SKIPPED;
  }

  @Override
  public String toString() {
    return letter + String.valueOf(node);
  }
}

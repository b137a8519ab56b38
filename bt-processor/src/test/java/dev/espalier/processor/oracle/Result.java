package dev.espalier.processor.oracle;

import dev.espalier.runtime.Status;

/** Success, failure, running and skipped. */
enum Result {
  S,
  F,
  R,
  K;

  static Result of(boolean success) {
    return success ? S : F;
  }

  static Result of(Status status) {
    return status == Status.RUNNING ? R : of(status == Status.SUCCESS);
  }

  /** Whether this is S or F. */
  boolean decides() {
    return this == S || this == F;
  }

  Status status() {
    return this == R ? Status.RUNNING : this == F ? Status.FAILURE : Status.SUCCESS;
  }
}

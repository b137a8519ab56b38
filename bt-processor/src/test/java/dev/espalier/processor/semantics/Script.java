package dev.espalier.processor.semantics;

import dev.espalier.runtime.Status;

/** Decides what the leaves of a {@link Run} return. Events are counted from the run's start. */
interface Script {
  /** What a leaf or hook does besides its job. */
  enum Fault {
    NONE(""),
    THROW("*"),
    REQUEST_HALT("^");

    /** Follows the event in a trace. */
    final String mark;

    Fault(String mark) {
      this.mark = mark;
    }
  }

  Status result(String name, boolean mayRun, int step, int event);

  default int reading(String name, int bound, int event) {
    throw new AssertionError("Nothing to read for " + name);
  }

  default Fault fault(int event) {
    return Fault.NONE;
  }

  /** The status for S, F or R. */
  static Status status(char letter) {
    return Status.values()["SFR".indexOf(letter)];
  }
}

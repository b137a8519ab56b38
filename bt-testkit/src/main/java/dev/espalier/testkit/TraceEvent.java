package dev.espalier.testkit;

import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Occurrence;
import java.util.Locale;

/** One thing that happened to a node. */
record TraceEvent(What what, Occurrence at) {
  /** Each with its letter in a picture. */
  enum What {
    START(""),
    RUNNING("R"),
    SUCCESS("S"),
    FAILURE("F"),
    /** An action failed without a start, because its guard no longer held. */
    REFUSAL("F"),
    SKIP("K"),
    HALT("H"),
    THROW("!");

    final String letter;

    What(String letter) {
      this.letter = letter;
    }

    boolean isResult() {
      return this == RUNNING
          || this == SUCCESS
          || this == FAILURE
          || this == REFUSAL
          || this == SKIP;
    }

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Whether it happened to an action. An onEnd is its clean-up only when that starts. */
  boolean isOfAction() {
    return TwinClass.isAction(at)
        && what != What.REFUSAL
        && (at.kind() != Kind.ON_END || what == What.START);
  }
}

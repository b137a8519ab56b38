package dev.espalier.testkit.internal.twin;

import dev.espalier.compiler.NodeInfo;
import java.util.Locale;

/** One thing that happened to a node. */
public record TraceEvent(What what, NodeInfo at) {
  /** Each with its letter in a picture. */
  public enum What {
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

    public boolean isResult() {
      return this != START && this != HALT && this != THROW;
    }

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Whether it happened to an action. An onEnd is its clean-up only when that starts. */
  public boolean isOfAction() {
    return at.kind().isAction()
        && what != What.REFUSAL
        && (!at.kind().isEndAction() || what == What.START);
  }
}

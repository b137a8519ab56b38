package dev.espalier.compiler;

import dev.espalier.compiler.internal.finding.Finding;

/** Input that a command cannot work with. The message is all that the user sees. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The message names the cause and the place. */
  public Refusal(String message) {
    super(message);
  }

  /** Words a finding as the compiler does. */
  static Refusal of(Finding finding) {
    String place = finding.origin().path() + ":" + finding.origin().line();
    return new Refusal(place + ": [" + finding.problem().code() + "] " + finding.text());
  }
}

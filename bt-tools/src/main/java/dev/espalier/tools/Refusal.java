package dev.espalier.tools;

/** Input that a command cannot work with. The message is all that the user sees. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The message names the cause and the place. */
  public Refusal(String message) {
    super(message);
  }
}

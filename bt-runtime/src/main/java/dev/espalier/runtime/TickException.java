package dev.espalier.runtime;

/**
 * A node threw a checked exception, which is the cause, or it broke a rule of the tree. The message
 * names the node.
 */
public final class TickException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** For a broken rule. */
  public TickException(String message) {
    super(message);
  }

  /** For a checked exception. */
  public TickException(String message, Throwable cause) {
    super(message, cause);
  }
}

package dev.espalier.processor.front.dsl;

/** Abandons a piece of source that depends on another, whose error has been reported. */
final class KnockOn extends RuntimeException {
  private static final long serialVersionUID = 1;

  KnockOn() {
    super(null, null, false, false);
  }
}

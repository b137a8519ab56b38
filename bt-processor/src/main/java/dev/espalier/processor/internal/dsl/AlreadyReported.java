package dev.espalier.processor.internal.dsl;

/** Abandons a piece of source that depends on another, whose error has been reported. */
final class AlreadyReported extends RuntimeException {
  private static final long serialVersionUID = 1;

  AlreadyReported() {
    super(null, null, false, false);
  }
}

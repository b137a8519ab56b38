package dev.espalier.compiler.internal.ir;

import dev.espalier.compiler.internal.model.Symbol;

/** A named value of a slot. */
public record Constant(String name, int value) implements Symbol {
  /** A cursor's, while nothing runs. */
  public static final Constant IDLE = new Constant("IDLE", 0);

  /** A result that is remembered. */
  public static final Constant SUCCEEDED = new Constant("SUCCEEDED", 1);

  public static final Constant FAILED = new Constant("FAILED", 2);
}

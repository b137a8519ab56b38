package dev.espalier.compiler.internal.ir;

import dev.espalier.compiler.internal.model.Symbol;

/**
 * A named value.
 *
 * @param of the name of the variable that takes it, or what else it is one of
 */
public record Constant(String name, int value, String of) implements Symbol {
  public static final Constant IDLE = new Constant("IDLE", 0, "any cursor");
  public static final Constant SUCCEEDED = new Constant("SUCCEEDED", 1, "a remembered result");
  public static final Constant FAILED = new Constant("FAILED", 2, SUCCEEDED.of);

  /** One of the points at which a tick can leave its steady path. */
  public static Constant point(String name, int value) {
    return new Constant(name, value, "changedAt");
  }
}

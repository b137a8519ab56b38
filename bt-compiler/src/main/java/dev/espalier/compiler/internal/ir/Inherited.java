package dev.espalier.compiler.internal.ir;

import static dev.espalier.compiler.internal.model.Expr.ref;

import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Symbol;
import dev.espalier.compiler.internal.model.Target;

/** What generated code can name without declaring it. */
public final class Inherited {
  /** What a method returns when it gives up because a halt was requested. */
  public static final Expr STOPPED = named("STOPPED");

  /** Whether a leaf or hook has asked for a halt in this tick. */
  public static final Expr HALT_REQUESTED = named("haltRequested");

  /** The point at which a tick has left its steady path, or 0. */
  public static final Expr CHANGED_AT = named("changedAt");

  public static final Expr ABORTING = named("aborting");

  /** The clock's reading at the start of the tick. */
  public static final Expr NOW = named("now");

  public static final Expr DICE = named("dice");
  public static final Expr NEST = named("nest");
  public static final Expr THIS = named("this");

  /** The throwable in {@link Routine#onThrow}. */
  public static final Expr THROWN = named("thrown");

  /** The method of {@code Inspectable}. */
  public static final String INSPECT = "inspect";

  /** The method that finishes a tick which has left its steady path. */
  public static final String RESUME = "resume";

  private Inherited() {}

  /**
   * The {@code Status} for an outcome. A skip has none, and is told by other means after packing.
   */
  public static Expr result(Outcome outcome) {
    return named(outcome.name());
  }

  /** The name of the method that the superclass calls to halt every node. */
  public static String haltAll(Target target) {
    return target.traced() ? "stopNodes" : "haltAll";
  }

  private static Expr named(String name) {
    return ref(new Symbol.Name(name));
  }
}

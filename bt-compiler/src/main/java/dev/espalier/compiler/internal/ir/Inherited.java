package dev.espalier.compiler.internal.ir;

import static dev.espalier.compiler.internal.model.Expr.ref;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Piece.Lifetime;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Symbol;
import dev.espalier.compiler.internal.model.Target;

/** What generated code can name without declaring it. */
public final class Inherited {
  public static final Expr STOPPED = named("STOPPED");

  /** The sign bit of the first word, so that one test asks both it and whether an action runs. */
  public static final Slot HALT_REQUESTED =
      new Slot("HALT_REQUESTED", Piece.NO_OWNER, "haltRequested", 1, Lifetime.KEPT);

  /** The first word of state. */
  public static final Field STATE = new Field("state", TypeName.INT, null);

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

  private Inherited() {}

  /** The number by which methods return an outcome. */
  public static Expr result(Outcome outcome) {
    return named(outcome.name());
  }

  /** The user's {@code Status} for an outcome. */
  public static Expr status(Outcome outcome) {
    return new Expr.Member(new Expr.TypeRef(Library.STATUS), outcome.name());
  }

  /** The name of the method that the superclass calls to halt every node. */
  public static String haltAll(Target target) {
    return target.traced() ? "stopNodes" : "haltAll";
  }

  private static Expr named(String name) {
    return ref(new Symbol.Name(name));
  }
}

package dev.espalier.compiler.internal.ir;

import dev.espalier.compiler.internal.model.Expr;

/**
 * A length of time, and when it last began.
 *
 * @param nanos a literal, or the field that the length has been read into
 */
public record Timer(Field since, Expr nanos) {
  public Stmt restart() {
    return Statements.run(Expr.ref(new Operation.Restart(this)));
  }

  public Expr hasRunOut() {
    return Expr.ref(new Operation.TimerTest(this, true));
  }

  public Expr lasts() {
    return Expr.ref(new Operation.TimerTest(this, false));
  }
}

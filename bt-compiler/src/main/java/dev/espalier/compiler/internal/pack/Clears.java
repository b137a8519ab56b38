package dev.espalier.compiler.internal.pack;

import static dev.espalier.compiler.internal.ir.Statements.run;
import static dev.espalier.compiler.internal.model.Expr.binary;

import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import org.jspecify.annotations.Nullable;

/** Makes one statement of those in a row that clear bits of the same word. */
final class Clears {
  private Clears() {}

  /** The statement that does both, if there is one. */
  static @Nullable Stmt merge(Stmt first, @Nullable Stmt second) {
    Expr.Binary one = clear(first);
    Expr.Binary other = one == null ? null : clear(second);
    if (one == null || other == null || !one.left().equals(other.left())) {
      return null;
    }
    return run(binary(one.left(), "&=", new Expr.Prefix("~", union(mask(one), mask(other)))));
  }

  private static Expr.@Nullable Binary clear(@Nullable Stmt code) {
    if (code instanceof Stmt.Run run && run.effect() instanceof Expr.Binary update) {
      boolean isOfField = update.left() instanceof Expr.Ref word && word.symbol() instanceof Field;
      boolean clears = update.operator().equals("&=") && update.right() instanceof Expr.Prefix;
      return isOfField && clears ? update : null;
    }
    return null;
  }

  private static Expr mask(Expr.Binary clear) {
    return ((Expr.Prefix) clear.right()).operand();
  }

  private static Expr union(Expr masks, Expr more) {
    return more instanceof Expr.Binary both
        ? binary(union(masks, both.left()), "|", both.right())
        : binary(masks, "|", more);
  }
}

package dev.espalier.compiler.internal.ir;

import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Symbol;

/** Estimates bytes of bytecode, closely enough to decide where to cut methods. */
public final class CodeSize {
  private int bytes;

  private CodeSize() {}

  public static int of(Stmt code) {
    CodeSize size = new CodeSize();
    code.walk(statement -> size.bytes += own(statement), expr -> size.bytes += own(expr));
    return size.bytes;
  }

  private static int own(Stmt statement) {
    if (statement instanceof Stmt.Switch choice) {
      return 16 + 4 * choice.cases().size();
    } else if (statement instanceof Stmt.Dispatch dispatch) {
      return 7 * (dispatch.cases().size() - 1);
    } else if (statement instanceof Stmt.If || statement instanceof Stmt.Let) {
      return 3;
    }
    // Most jumps become the branch of the test before them, or vanish.
    return statement instanceof Stmt.Jump ? 1 : 0;
  }

  private static int own(Expr expr) {
    if (expr instanceof Expr.Ref ref && ref.symbol() instanceof Operation operation) {
      return of(Statements.run(operation.java()));
    } else if (expr instanceof Expr.Ref ref) {
      return ref.symbol() instanceof Local
              || ref.symbol() instanceof Constant
              || ref.symbol().equals(Symbol.ROBOT)
          ? 1
          : 4;
    } else if (expr instanceof Expr.TypeRef || expr instanceof Expr.Prefix) {
      return 0;
    }
    return expr instanceof Expr.Binary ? 0 : expr instanceof Expr.Literal ? 2 : 3;
  }
}

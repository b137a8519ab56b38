package dev.espalier.compiler.internal.model;

/** Finds a guard's call in a condition, which may negate it and join it with other tests. */
public final class GuardTests {
  /** The call of the guard. */
  public static final Expr GUARD = Expr.ref(new Symbol.Name("guard"));

  /** Any test that does not call it. */
  public static final Expr OTHER = Expr.ref(new Symbol.Name("other"));

  /** Code that calls it in a way that says nothing about its result. */
  public static final Expr OBSCURE = Expr.ref(new Symbol.Name("obscure"));

  private GuardTests() {}

  /** The code as those three, under {@code !}, {@code &&} and {@code ||}. */
  public static Expr parse(Expr written, Contract.Guard guard) {
    Expr call = guard.call().withoutCasts();
    Expr code = written.withoutCasts();
    if (!code.contains(call::equals)) {
      return OTHER;
    } else if (code.equals(call)) {
      return GUARD;
    } else if (code instanceof Expr.Prefix
        || (code instanceof Expr.Binary both
            && (both.operator().equals("&&") || both.operator().equals("||")))) {
      return code.mapOperands(operand -> parse(operand, guard));
    } else if (code instanceof Expr.Binary compared
        && compared.left().equals(call)
        && compared.right() instanceof Expr.Member status
        && status.target().equals(new Expr.TypeRef(Library.STATUS))
        && !status.name().equals("RUNNING")) {
      return compared.operator().equals("==") == status.name().equals("SUCCESS")
          ? GUARD
          : Expr.not(GUARD);
    }
    return OBSCURE;
  }
}

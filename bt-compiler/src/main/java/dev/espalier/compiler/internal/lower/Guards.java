package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.isClear;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.not;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Contract;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Recheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The guards that an action asks itself. */
public final class Guards {
  private final NodeLowering site;
  private final Leaf action;
  private final @Nullable Invocation invocation;

  /** A guard of a moving receiver is asked of the object that the invocation has kept, if any. */
  Guards(NodeLowering site, Leaf action, @Nullable Invocation invocation) {
    this.site = site;
    this.action = action;
    this.invocation = invocation;
  }

  /** Set while a halt ticks the catch of this tryCatchOnHalt, if an action there asks. */
  public static Slot inHalt(Occurrence tryCatch, ProgramBuilder program) {
    return program.flag(tryCatch, "inHalt");
  }

  /** Refuses the start unless all hold. */
  Stmt atStart(Supplier<Stmt> refuse) {
    List<Stmt> code = new ArrayList<>();
    for (Recheck recheck : action.rechecks().stream().filter(Recheck::atStart).toList()) {
      code.add(when(outsideHalts(recheck.guard(), not(holds(recheck.guard()))), refuse.get()));
    }
    return seq(code);
  }

  /** The call of an onEnd, which has no result, if all hold. */
  Stmt around(Stmt call) {
    return action.rechecks().stream()
        .map(recheck -> holds(recheck.guard()))
        .reduce((left, right) -> binary(left, "&&", right))
        .map(allHold -> when(allHold, call))
        .orElse(call);
  }

  /** Halts the action and fails, unless all hold for the object that it runs on. */
  Stmt whileRunning() {
    List<Stmt> code = new ArrayList<>();
    for (Recheck recheck : action.rechecks()) {
      if (recheck.whileRunning() != Recheck.WhileRunning.NEVER && invocation != null) {
        Expr fails = not(holds(recheck.guard()));
        if (recheck.whileRunning() == Recheck.WhileRunning.IF_MOVED) {
          Expr present = site.values.of(action.operands().get(0).value(), Map.of());
          fails = binary(binary(present, "!=", invocation.receiver()), "&&", fails);
        }
        code.add(when(fails, site.interrupt(FAILURE)));
      }
    }
    return seq(code);
  }

  /** A tree's guards leave out the clean-up that a halt runs. */
  private Expr outsideHalts(Contract.Guard guard, Expr test) {
    Expr limited = test;
    for (Occurrence branch = site.at, above = branch.parent();
        above != null && guard.owner() == Contract.Owner.TREE;
        branch = above, above = above.parent()) {
      if (branch.isCatchOfHalts()) {
        limited = binary(isClear(inHalt(above, site.lowering.program)), "&&", limited);
      }
    }
    return limited;
  }

  private Expr holds(Contract.Guard guard) {
    Leaf condition = guard.condition();
    Expr code =
        guard.owner() == Contract.Owner.MOVING_RECEIVER && invocation != null
            ? onKeptReceiver(condition.code(), invocation.receiver())
            : condition.code();
    Expr answer = InstantLeaves.code(site, condition, code);
    if (condition.result() == Leaf.Result.STATUS) {
      return binary(answer, "==", Inherited.result(guard.wanted() ? SUCCESS : FAILURE));
    }
    return guard.wanted() ? answer : not(answer);
  }

  private Expr onKeptReceiver(Expr code, Expr kept) {
    return code.equals(action.operands().get(0).value())
        ? kept
        : code.mapOperands(operand -> onKeptReceiver(operand, kept));
  }
}

package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.is;
import static dev.espalier.compiler.internal.ir.Statements.isSet;
import static dev.espalier.compiler.internal.ir.Statements.put;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.not;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;

import dev.espalier.compiler.internal.ir.Piece.Lifetime;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The state of a reactive node. A tick in which the same child runs costs one test. */
public final class ReactiveState {
  private final Occurrence at;
  private final ProgramBuilder program;
  private final Halts halts;

  /** The parent, if this is a guarded branch of a wide node, whose holder then tells if it runs. */
  private final @Nullable ReactiveState holdingParent;

  private final RunningChild turn;

  private final Map<Integer, Slot> evaluating = new HashMap<>();

  /** The parent is given if that is reactive too. */
  ReactiveState(
      Occurrence at, @Nullable ReactiveState parent, ProgramBuilder program, Halts halts) {
    this.at = at;

    this.program = program;
    this.halts = halts;
    turn = new RunningChild(at, 0, program, halts);
    holdingParent = turn.isWide() && isGuardedBranch(at, turn) ? parent : null;
  }

  RunningChild turn() {
    return turn;
  }

  /** Has the node note when it ticks a child whose actions can also start during a halt. */
  void watch(int child) {
    evaluating.computeIfAbsent(
        child, key -> program.slot(at, "evaluating", 1, Lifetime.ACTIVATION));
  }

  public Stmt evaluating(int child, boolean now) {
    Slot flag = evaluating.get(child);
    return flag == null ? NOTHING : put(flag.at(now ? 1 : 0));
  }

  /** The code only if the node is ticking this child, which it has been told to watch. */
  Stmt ifEvaluating(int child, Stmt code) {
    return when(isSet(Objects.requireNonNull(evaluating.get(child))), code);
  }

  /** When a child has returned RUNNING. */
  public Stmt runs(int child) {
    if (!hasHolder()) {
      return turn.haltLater(child);
    }
    Slot.Bits held = turn.holder().at(turn.rank(child));
    return when(not(is(held)), turn.haltLater(child), put(held));
  }

  /** When the node ends at a child that has finished. */
  public Stmt endAt(int child, NodeLowering site, Outcome outcome) {
    return hasHolder() || turn.laterCanRun(child)
        ? site.endWith("Stops", outcome, this::end)
        : site.exit(outcome);
  }

  private Stmt end() {
    Stmt halt = halts.of(at);
    return turn.isWide() ? when(hasHolder() ? isSet(turn.holder()) : mayBeRunning(), halt) : halt;
  }

  private boolean hasHolder() {
    return turn.isWide() && holdingParent == null;
  }

  /** One child runs, behind tests: nothing takes over, and nothing else has to be remembered. */
  private static boolean isGuardedBranch(Occurrence at, RunningChild turn) {
    return at.can(RUNNING)
        && turn.runners() == 1
        && at.children().stream()
            .takeWhile(child -> !child.can(RUNNING))
            .noneMatch(child -> child.node().holdsAction())
        && !at.can(SKIPPED);
  }

  private Expr mayBeRunning() {
    ReactiveState above = Objects.requireNonNull(holdingParent);
    return above.hasHolder()
        ? is(above.turn.holder().at(above.turn.rank(at.index())))
        : above.mayBeRunning();
  }
}

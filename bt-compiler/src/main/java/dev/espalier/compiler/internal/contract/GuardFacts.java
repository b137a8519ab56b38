package dev.espalier.compiler.internal.contract;

import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.GuardTests;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.summary.Runs;
import dev.espalier.compiler.internal.summary.States;
import dev.espalier.compiler.internal.summary.Summary;
import dev.espalier.compiler.internal.witness.Property;
import java.util.List;

/**
 * Follows one guard: what a run last learnt of it, whether it relies on what was learnt before, and
 * whether it leaves a guarded action running.
 */
final class GuardFacts extends States {
  private static final int HOLDS_GOOD = 1;
  private static final int FAILS = 2;
  private static final int LEARNT = HOLDS_GOOD | FAILS;
  private static final int RELIES = 4;
  private static final int RUNS = 8;

  private final Property.Guarded property;

  GuardFacts(Property.Guarded property) {
    this.property = property;
  }

  /** Whether a subtree keeps the contract, knowing nothing at the start of each of its ticks. */
  static boolean isKeptBy(Summary<Integer> summary) {
    Runs<Integer> all = summary.any().all().or(summary.halt());
    return !isBroken(all.open() | all.closed())
        && !any(
            all.open(),
            state ->
                (state & RELIES) != 0 || ((state & RUNS) != 0 && (state & LEARNT) != HOLDS_GOOD));
  }

  @Override
  public Integer call(Occurrence at, Outcome outcome, boolean starting) {
    if (property.tests().contains(at)) {
      return learnt(
          GuardTests.parse(at.node().detail(Leaf.class).code(), property.guard()),
          outcome == SUCCESS);
    } else if (!property.actions().contains(at)) {
      return nothing();
    }
    boolean isCalled = starting || !at.node().detail(Leaf.class).result().isJob();
    return only((isCalled ? RELIES : 0) | (outcome == RUNNING ? RUNS : 0));
  }

  /** What a test with this result tells. */
  private int learnt(Expr test, boolean result) {
    if (test instanceof Expr.Prefix not) {
      return learnt(not.operand(), !result);
    } else if (test instanceof Expr.Binary both) {
      boolean goesOn = both.operator().equals("&&");
      int full = then(learnt(both.left(), goesOn), learnt(both.right(), result));
      return result == goesOn ? full : full | learnt(both.left(), result);
    }
    return only(
        !test.equals(GuardTests.GUARD)
            ? 0
            : result == property.guard().wanted() ? HOLDS_GOOD : FAILS);
  }

  @Override
  protected int followedBy(int first, int second) {
    int known = first & LEARNT;
    if ((second & RELIES) != 0 && known == FAILS) {
      return BROKEN;
    }
    int relies = (first | (known == 0 ? second : 0)) & RELIES;
    return ((second & LEARNT) != 0 ? second & LEARNT : known) | relies | ((first | second) & RUNS);
  }

  /** A halt can come from outside, when nothing has been asked. */
  @Override
  public Integer inHalt(Integer runs) {
    return map(
        runs, state -> (state & RELIES) == 0 || property.exemptsHalts() ? state & ~RELIES : BROKEN);
  }

  /** A throw may come after any answer, or in the place of one. */
  @Override
  public Integer cutShort(Integer runs) {
    int cut = runs;
    for (int learnt : List.of(0, HOLDS_GOOD, FAILS)) {
      cut |= map(runs, state -> (state & LEARNT) == 0 ? state : (state & ~LEARNT) | learnt);
    }
    return cut;
  }

  @Override
  protected int idle(int state) {
    return state & ~RUNS;
  }

  @Override
  protected int holding() {
    return RUNS;
  }
}

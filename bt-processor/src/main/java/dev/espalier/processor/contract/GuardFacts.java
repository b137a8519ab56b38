package dev.espalier.processor.contract;

import static dev.espalier.processor.model.Outcome.RUNNING;
import static dev.espalier.processor.model.Outcome.SUCCESS;

import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.GuardTests;
import dev.espalier.processor.model.Leaf;
import dev.espalier.processor.model.Occurrence;
import dev.espalier.processor.model.Outcome;
import dev.espalier.processor.ticks.Runs;
import dev.espalier.processor.ticks.States;
import dev.espalier.processor.ticks.Summary;
import dev.espalier.processor.witness.Watch;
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

  private final Watch.Guarded watch;

  GuardFacts(Watch.Guarded watch) {
    this.watch = watch;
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
    if (watch.tests().contains(at)) {
      return learnt(
          GuardTests.parse(at.node().detail(Leaf.class).code(), watch.guard()), outcome == SUCCESS);
    } else if (!watch.actions().contains(at)) {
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
        !test.equals(GuardTests.GUARD) ? 0 : result == watch.guard().wanted() ? HOLDS_GOOD : FAILS);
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
        runs, state -> (state & RELIES) == 0 || watch.exemptsHalts() ? state & ~RELIES : BROKEN);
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

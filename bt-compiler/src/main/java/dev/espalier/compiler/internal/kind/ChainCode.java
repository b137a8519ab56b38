package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.choose;
import static dev.espalier.compiler.internal.ir.Statements.clear;
import static dev.espalier.compiler.internal.ir.Statements.isSet;
import static dev.espalier.compiler.internal.ir.Statements.put;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;

import dev.espalier.compiler.internal.ir.Piece.Lifetime;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Lowers steps that resume where they stopped, without a look at those before. */
final class ChainCode {
  private static final int MAX_TESTS_IN_A_ROW = 5;

  private final NodeLowering site;
  private final int length;
  private final Outcome onward;
  private final boolean keepsStep;
  private final Skips skips;

  /** The children at which a tick can begin. The step is an index into this list. */
  private final List<Integer> entries = new ArrayList<>();

  ChainCode(NodeLowering site, int children) {
    this.site = site;
    onward = site.traits().onward();
    keepsStep = site.at.node().kind() == Chain.SEQUENCE_WITH_MEMORY;
    skips = new Skips(site, children);
    int reached = 0;
    do {
      if (reached == 0
          || site.childCan(reached, RUNNING)
          || site.traits().yields()
          || Chain.remembers(site.at.node().kind())) {
        entries.add(reached);
      }
      reached++;
    } while (reached < children
        && (site.childCan(reached - 1, onward) || site.childCan(reached - 1, SKIPPED)));
    length = reached;
  }

  static Stmt chain(NodeLowering site) {
    if (site.size() == 1) {
      // XML wraps each subtree in one.
      return site.passThrough();
    }
    ChainCode chain = new ChainCode(site, site.size());

    if (site.traits().start() == Kind.Start.REMEMBERED && chain.entries.size() > 1) {
      return chain.resumingAtFailure();
    }
    // Until the step has moved there is nothing to forget, and that is where guards fail.
    return chain.steps(
        (child, outcome) -> chain.isUntouched(child) ? site.exit(outcome) : site.finish(outcome));
  }

  /** The position moves into the activation when that starts, so that a halt loses it. */
  private Stmt resumingAtFailure() {
    Slot failed = site.slot("failed", entries.size() - 1, Lifetime.RUN);
    return seq(
        when(isSet(failed), Statements.store(step(), Expr.ref(failed)), clear(failed)),
        steps((child, outcome) -> seq(put(failed, child), site.finish(outcome))));
  }

  /** The children in order. {@code decided} handles the outcome that ends the chain early. */
  Stmt steps(BiFunction<Integer, Outcome, Stmt> decided) {
    List<Stmt> cases = new ArrayList<>();
    for (int entry = 0; entry < entries.size(); entry++) {
      boolean isLast = entry == entries.size() - 1;
      Stmt advance = isLast || site.hasRegion() ? NOTHING : put(step(), entry + 1);
      List<Stmt> steps = new ArrayList<>();
      for (int child = entries.get(entry);
          child < (isLast ? length : entries.get(entry + 1));
          child++) {
        steps.add(tick(child, advance, decided));
      }
      cases.add(seq(seq(steps), advance));
    }
    return seq(
        resume(cases),
        keepsStep && cases.size() > 1 ? clear(step()) : NOTHING,
        skips.end(onward, site::finish));
  }

  /** Goes to the case of the entry that runs, and on through the later ones. */
  private Stmt resume(List<Stmt> cases) {
    return site.hasRegion() || cases.size() == 1
        ? resume(cases, 0, cases.size())
        : choose(step(), cases);
  }

  /**
   * The same by the cursor, among some of the cases: one by one if they are few, or else by halves.
   */
  private Stmt resume(List<Stmt> cases, int first, int end) {
    if (end - first == 1) {
      return cases.get(first);
    }
    int next = end - first <= MAX_TESTS_IN_A_ROW ? first + 1 : (first + end) / 2;
    Expr isPast = site.region().hasReached(site.at, entries.get(next));
    return seq(
        when(Statements.negate(isPast), resume(cases, first, next)), resume(cases, next, end));
  }

  private Stmt tick(int child, Stmt advance, BiFunction<Integer, Outcome, Stmt> decided) {
    boolean yields = site.traits().yields() && child < length - 1;
    YieldRule yielding = new YieldRule(site, child);
    return site.tick(
        child,
        outcome -> {
          if (outcome == RUNNING) {
            return yields ? yielding.running() : site.exit(RUNNING);
          } else if (outcome == onward.inverted()) {
            return decided.apply(child, outcome);
          } else if (!yields) {
            return skips.note(child, outcome);
          }
          return seq(
              skips.note(child, outcome),
              outcome == SKIPPED ? yielding.carryOn() : yielding.yieldOrCarryOn(advance));
        });
  }

  private boolean isUntouched(int child) {
    return !site.traits().yields()
        && !site.childCan(0, SKIPPED)
        && (entries.size() == 1 || child < entries.get(1));
  }

  private Slot step() {
    return site.slot("step", entries.size() - 1, keepsStep ? Lifetime.KEPT : Lifetime.ACTIVATION);
  }
}

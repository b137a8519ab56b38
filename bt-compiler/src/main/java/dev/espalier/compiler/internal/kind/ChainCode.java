package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.choose;
import static dev.espalier.compiler.internal.ir.Statements.clear;
import static dev.espalier.compiler.internal.ir.Statements.is;
import static dev.espalier.compiler.internal.ir.Statements.isSet;
import static dev.espalier.compiler.internal.ir.Statements.put;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;

import dev.espalier.compiler.internal.ir.Piece.Lifetime;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.Halts;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;

/** Lowers steps that resume where they stopped, without a look at those before. */
final class ChainCode {
  private final NodeLowering site;
  private final int length;
  private final Outcome onward;
  private final boolean keepsCursor;
  private final Skips skips;

  /** The children at which a tick can begin. The cursor is an index into this list. */
  private final List<Integer> entries = new ArrayList<>();

  ChainCode(NodeLowering site, int children) {
    this.site = site;
    onward = site.traits().onward();
    keepsCursor = site.at.node().kind() == Chain.SEQUENCE_WITH_MEMORY;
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
    Halts halts = site.lowering.halts;
    halts.shortCut(site.at, () -> halts.children(site.at, chain::haltIfCurrent));
    if (site.traits().start() == Kind.Start.REMEMBERED && chain.entries.size() > 1) {
      return chain.resumingAtFailure();
    }
    // Until the cursor has moved there is nothing to forget, and that is where guards fail.
    return chain.steps(
        (child, outcome) -> chain.isUntouched(child) ? site.exit(outcome) : site.finish(outcome));
  }

  /** The position moves into the activation when that starts, so that a halt loses it. */
  private Stmt resumingAtFailure() {
    Slot failed = site.slot("failed", entries.size() - 1, Lifetime.RUN);
    return seq(
        when(isSet(failed), new Stmt.Store(cursor(), Expr.ref(failed)), clear(failed)),
        steps((child, outcome) -> seq(put(failed.at(child)), site.finish(outcome))));
  }

  /** The children in order. {@code decided} handles the outcome that ends the chain early. */
  Stmt steps(BiFunction<Integer, Outcome, Stmt> decided) {
    List<Stmt> cases = new ArrayList<>();
    for (int entry = 0; entry < entries.size(); entry++) {
      boolean isLast = entry == entries.size() - 1;
      Stmt advance = isLast ? NOTHING : put(cursor().at(entry + 1));
      List<Stmt> steps = new ArrayList<>();
      for (int child = entries.get(entry);
          child < (isLast ? length : entries.get(entry + 1));
          child++) {
        steps.add(step(child, advance, decided));
      }
      cases.add(seq(seq(steps), advance));
    }
    return seq(
        cases.size() == 1 ? cases.get(0) : choose(cursor(), cases),
        keepsCursor && cases.size() > 1 ? clear(cursor()) : NOTHING,
        skips.end(onward, site::finish));
  }

  private Stmt step(int child, Stmt advance, BiFunction<Integer, Outcome, Stmt> decided) {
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

  private Stmt haltIfCurrent(Occurrence child) {
    int entry = Collections.binarySearch(entries, child.index());
    if (entry < 0) {
      return NOTHING;
    }
    Stmt halt = site.lowering.halts.inPart(child);
    return entries.size() == 1 ? halt : when(is(cursor().at(entry)), halt);
  }

  private boolean isUntouched(int child) {
    return !site.traits().yields()
        && !site.childCan(0, SKIPPED)
        && (entries.size() == 1 || child < entries.get(1));
  }

  private Slot cursor() {
    return site.slot(
        "cursor", entries.size() - 1, keepsCursor ? Lifetime.KEPT : Lifetime.ACTIVATION);
  }
}

package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.block;
import static dev.espalier.compiler.internal.ir.Statements.choose;
import static dev.espalier.compiler.internal.ir.Statements.clear;
import static dev.espalier.compiler.internal.ir.Statements.is;
import static dev.espalier.compiler.internal.ir.Statements.isSet;
import static dev.espalier.compiler.internal.ir.Statements.put;
import static dev.espalier.compiler.internal.ir.Statements.run;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.set;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.not;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Sequences and fallbacks that resume where they stopped, without a look at the children before.
 */
final class Chains {
  private final NodeLowering site;
  private final int length;
  private final Outcome onward;
  private final boolean keepsCursor;
  private final Skips skips;

  /** The children at which a tick can begin. The cursor is an index into this list. */
  private final List<Integer> entries = new ArrayList<>();

  private Chains(NodeLowering site, int children) {
    this.site = site;
    onward = site.kind().onward();
    keepsCursor = site.kind() == Kind.SEQUENCE_WITH_MEMORY;
    skips = new Skips(site, children);
    int reached = 0;
    do {
      if (reached == 0
          || site.childCan(reached, RUNNING)
          || site.kind().yields()
          || site.kind().remembers()) {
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
      return site.tick(0, site::exit);
    }
    Chains chain = new Chains(site, site.size());
    Halts halts = site.lowering.halts;
    halts.shortCut(site.at, () -> halts.children(site.at, chain::haltIfCurrent));
    if (site.kind() == Kind.SEQUENCE_STAR && chain.entries.size() > 1) {
      return chain.resumingAtFailure();
    }
    // Until the cursor has moved there is nothing to forget, and that is where guards fail.
    return chain.steps(
        (child, outcome) -> chain.isUntouched(child) ? site.exit(outcome) : site.finish(outcome));
  }

  /** The position moves into the activation when that starts, so that a halt loses it. */
  private Stmt resumingAtFailure() {
    Slot failed = site.slot("failed", entries.size() - 1, Slot.Lifetime.RUN);
    return seq(
        when(isSet(failed), new Stmt.Store(cursor(), Expr.ref(failed)), clear(failed)),
        steps((child, outcome) -> seq(put(failed.at(child)), site.finish(outcome))));
  }

  static Stmt tryCatch(NodeLowering site) {
    int last = site.size() - 1;
    Occurrence handler = site.at.lastChild();
    Function<Outcome, Stmt> afterCatch =
        outcome -> site.finish(outcome == RUNNING ? RUNNING : FAILURE);
    Stmt arm = NOTHING;
    Stmt tickCatch;
    if (site.kind() == Kind.TRY_CATCH_ON_HALT) {
      Routine method = site.lowering.method(handler, site);
      tickCatch = site.lowering.tickMethod(handler, method, afterCatch);
      arm = armCatch(site, method);
    } else {
      tickCatch = site.tick(last, afterCatch);
    }
    boolean resumes = handler.can(RUNNING);
    Stmt arming = arm;
    return seq(
        block(
            site.stem() + "Try",
            caught ->
                seq(
                    resumes ? when(isSet(site.flag("catching")), caught) : NOTHING,
                    arming,
                    new Chains(site, last)
                        .steps(
                            (child, outcome) ->
                                seq(
                                    Statements.CHECKPOINT,
                                    site.clearOwn(),
                                    resumes ? set(site.flag("catching")) : NOTHING,
                                    caught)))),
        tickCatch);
  }

  /** Has a halt tick the catch, which a request for that very halt must not cut short. */
  private static Stmt armCatch(NodeLowering site, Routine method) {
    Slot armed = site.flag("armed");
    Local requested = site.local("requested", TypeName.BOOLEAN);
    boolean asks =
        site.at.lastChild().subtree().stream()
            .anyMatch(
                at -> at.node().leaf().filter(leaf -> !leaf.rechecks().isEmpty()).isPresent());
    site.lowering.program.onHalt(
        armed,
        when(
            not(Inherited.ABORTING),
            new Stmt.Let(
                requested,
                isSet(Inherited.HALT_REQUESTED),
                seq(
                    clear(Inherited.HALT_REQUESTED),
                    asks ? set(Guards.inHalt(site.at, site.lowering.program)) : NOTHING,
                    run(method.invoke()),
                    site.lowering.halts.sweep(site.at.lastChild()),
                    when(ref(requested), set(Inherited.HALT_REQUESTED))))));
    return Decorators.arm(armed);
  }

  /** The children in order. {@code decided} handles the outcome that ends the chain early. */
  private Stmt steps(BiFunction<Integer, Outcome, Stmt> decided) {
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
    boolean yields = site.kind().yields() && child < length - 1;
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
    return !site.kind().yields()
        && !site.childCan(0, SKIPPED)
        && (entries.size() == 1 || child < entries.get(1));
  }

  private Slot cursor() {
    return site.slot(
        "cursor", entries.size() - 1, keepsCursor ? Slot.Lifetime.KEPT : Slot.Lifetime.ACTIVATION);
  }
}

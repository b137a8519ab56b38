package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.put;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Nodes that begin at their first child on every tick. */
final class Sweeps {
  private Sweeps() {}

  static Stmt reactive(NodeLowering site) {
    Outcome onward = site.kind().onward();
    Reactive reactive = site.lowering.takeovers.of(site.at);
    Skips skips = new Skips(site, site.size());

    List<Stmt> steps = new ArrayList<>();
    for (int i = 0; i < site.size(); i++) {
      int child = i;
      steps.add(reactive.evaluating(child, true));
      steps.add(
          site.tick(
              child,
              outcome ->
                  seq(
                      reactive.evaluating(child, false),
                      outcome == RUNNING
                          ? seq(reactive.runs(child), site.exit(RUNNING))
                          : outcome == onward.inverted()
                              ? reactive.endAt(child, site, outcome)
                              : skips.note(child, outcome))));
      if (!site.childCan(child, onward) && !site.childCan(child, SKIPPED)) {
        break;
      }
    }
    return seq(
        seq(steps), skips.end(onward, outcome -> reactive.endAt(site.size() - 1, site, outcome)));
  }

  static Stmt pipeline(NodeLowering site) {
    Skips skips = new Skips(site, site.size());
    int last = site.size() - 1;
    return seq(
        each(
            site,
            child ->
                site.tickHeld(
                    child,
                    outcome ->
                        switch (outcome) {
                          case FAILURE -> site.interrupt(FAILURE);
                          case SUCCESS, SKIPPED -> skips.note(child, outcome);
                          case RUNNING -> {
                            Slot front = site.slot("front", last);
                            Stmt lead = seq(put(front.at(child)), site.exit(RUNNING));
                            yield child == last
                                ? lead
                                : seq(
                                    when(binary(ref(front), "<=", literal(child)), lead),
                                    skips.note(child, outcome));
                          }
                        })),
        skips.end(SUCCESS, site::interrupt));
  }

  /** A nonblockingSequence or a reactiveParallel, which differ only in holding results. */
  static Stmt together(NodeLowering site) {
    Skips skips = new Skips(site, site.size());
    AnyRunning running = new AnyRunning(site);
    return seq(
        running.reset(),
        each(
            site,
            child -> {
              Function<Outcome, Stmt> handlers =
                  outcome ->
                      switch (outcome) {
                        case FAILURE -> site.interrupt(FAILURE);
                        case SUCCESS, SKIPPED -> skips.note(child, outcome);
                        case RUNNING -> running.note();
                      };
              return site.kind() == Kind.NONBLOCKING_SEQUENCE
                  ? site.tickHeld(child, handlers)
                  : site.tick(child, handlers);
            }),
        running.exitIfAny(),
        skips.end(SUCCESS, site::finish));
  }

  static Stmt each(NodeLowering site, IntFunction<Stmt> step) {
    return seq(IntStream.range(0, site.size()).mapToObj(step).toList());
  }
}

package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.clear;
import static dev.espalier.compiler.internal.ir.Statements.increment;
import static dev.espalier.compiler.internal.ir.Statements.is;
import static dev.espalier.compiler.internal.ir.Statements.isClear;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.set;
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
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.function.Function;

/** Lowers a {@link Parallel}. */
final class ParallelCode {
  private final NodeLowering site;
  private final boolean resumes;
  private final boolean allCanSkip;

  private ParallelCode(NodeLowering site) {
    this.site = site;
    resumes = site.anyChildCan(RUNNING);
    allCanSkip = site.allChildrenCan(SKIPPED);
  }

  static Stmt parallel(NodeLowering site) {
    Detail.Thresholds thresholds = site.detail(Detail.Thresholds.class);
    ParallelCode rule = new ParallelCode(site);
    return thresholds.recounts() ? rule.recounting(thresholds) : rule.untilDecided(thresholds);
  }

  static Stmt parallelAll(NodeLowering site) {
    return new ParallelCode(site).toTheEnd(site.detail(Detail.Thresholds.class).failures());
  }

  static Stmt deadline(NodeLowering site) {
    ParallelCode others = new ParallelCode(site);
    Stmt first = site.tick(0, outcome -> outcome == RUNNING ? NOTHING : site.interrupt(outcome));
    if (!site.childCan(0, RUNNING)) {
      return seq(first, site.interrupt(FAILURE));
    }
    return seq(
        site.each(child -> child == 0 ? first : others.unlessDone(child, true, outcome -> NOTHING)),
        site.exit(RUNNING));
  }

  private Stmt untilDecided(Detail.Thresholds thresholds) {
    int needed = thresholds.successes();
    int fatal = thresholds.fatalFailures(site.size());
    boolean canSkip = site.anyChildCan(SKIPPED);
    boolean countsSkips = canSkip && thresholds.skipsSucceed();
    // Without skips, a parallel that is undecided after its last child has one that runs.
    AnyRunning running = canSkip ? new AnyRunning(site) : null;
    Function<Outcome, Stmt> count =
        outcome ->
            switch (outcome) {
              case RUNNING -> running == null ? NOTHING : running.note();
              case FAILURE -> seq(noteResult(), count("failures", fatal, FAILURE));
              case SUCCESS ->
                  seq(
                      noteResult(),
                      countsSkips
                          ? countWithSkips("successes", needed)
                          : count("successes", needed, SUCCESS));
              case SKIPPED -> countsSkips ? countWithSkips("skips", needed) : NOTHING;
            };
    Stmt children = site.each(child -> unlessDone(child, needed > 1 || fatal > 1, count));
    if (running == null) {
      return seq(
          children,
          resumes ? site.exit(RUNNING) : site.finish(site.at.can(FAILURE) ? FAILURE : SUCCESS));
    }
    Stmt begin = seq(running.reset(), countsSkips ? clear(site.slot("skips", needed)) : NOTHING);
    Stmt end = seq(running.exitIfAny(), countsSkips ? NOTHING : skipIfNoResult());
    return seq(begin, children, end, site.finish(FAILURE));
  }

  /** For children that can run, and none of which can be skipped. */
  private Stmt recounting(Detail.Thresholds thresholds) {
    int needed = thresholds.successes();
    int fatal = thresholds.fatalFailures(site.size());
    Function<Outcome, Stmt> count =
        outcome ->
            outcome == SUCCESS
                ? count("successes", needed, SUCCESS)
                : outcome == FAILURE ? count("failures", fatal, FAILURE) : NOTHING;
    return seq(
        needed > 1 ? clear(site.slot("successes", needed - 1)) : NOTHING,
        fatal > 1 ? clear(site.slot("failures", fatal - 1)) : NOTHING,
        site.each(child -> site.tickOnce(child, count)),
        site.exit(RUNNING));
  }

  private Stmt toTheEnd(int fatal) {
    AnyRunning running = new AnyRunning(site);
    Slot failures = site.slot("failures", site.size());
    Function<Outcome, Stmt> count =
        outcome ->
            switch (outcome) {
              case RUNNING -> running.note();
              case FAILURE -> seq(noteResult(), increment(failures));
              case SUCCESS -> noteResult();
              case SKIPPED -> NOTHING;
            };
    Stmt children = seq(running.reset(), site.each(child -> unlessDone(child, true, count)));
    Stmt end = seq(running.exitIfAny(), skipIfNoResult());
    Expr hasFailed = binary(ref(failures), ">=", literal(fatal));
    Stmt fail = site.at.can(FAILURE) ? when(hasFailed, site.finish(FAILURE)) : NOTHING;
    return seq(children, end, fail, site.finish(SUCCESS));
  }

  /**
   * Ticks a child that has not finished.
   *
   * @param outlivesResults whether the node can go on after a child has finished
   */
  private Stmt unlessDone(int child, boolean outlivesResults, Function<Outcome, Stmt> handlers) {
    if (!resumes
        || !outlivesResults
        || !(site.childCan(child, SUCCESS) || site.childCan(child, FAILURE))) {
      return site.tick(child, handlers);
    }
    Slot done = site.flag(site.lowering.program.names.stem(site.at.child(child)) + "Done");
    Function<Outcome, Stmt> noting =
        outcome -> {
          Stmt handler = handlers.apply(outcome);
          boolean finished = outcome.decides() && !(handler instanceof Stmt.Jump);
          return finished ? seq(set(done), handler) : handler;
        };
    return site.lowering.unlessDone(site.at.child(child), done, () -> site.tick(child, noting));
  }

  /** Counts one more result, and ends the node at the threshold. */
  private Stmt count(String role, int threshold, Outcome outcome) {
    if (threshold == 1) {
      return site.interrupt(outcome);
    } else if (!site.at.can(outcome)) {
      return NOTHING;
    }
    Slot counter = site.slot(role, threshold - 1);
    return seq(when(is(counter, threshold - 1), site.interrupt(outcome)), increment(counter));
  }

  private Stmt countWithSkips(String role, int needed) {
    Expr total = binary(ref(site.slot("successes", needed)), "+", ref(site.slot("skips", needed)));
    return seq(
        increment(site.slot(role, needed)),
        when(binary(total, ">=", literal(needed)), site.interrupt(SUCCESS)));
  }

  private Stmt noteResult() {
    return allCanSkip ? set(site.flag("anyResult")) : NOTHING;
  }

  private Stmt skipIfNoResult() {
    return allCanSkip ? when(isClear(site.flag("anyResult")), site.finish(SKIPPED)) : NOTHING;
  }
}

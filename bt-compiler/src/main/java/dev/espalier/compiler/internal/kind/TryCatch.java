package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.CHECKPOINT;
import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.block;
import static dev.espalier.compiler.internal.ir.Statements.isSet;
import static dev.espalier.compiler.internal.ir.Statements.run;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.set;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.not;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;
import static dev.espalier.compiler.internal.model.XmlForm.cpp;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.Guards;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.lower.ProgramBuilder;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Outcomes;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.XmlForm;
import dev.espalier.compiler.internal.summary.OutcomeRuns;
import dev.espalier.compiler.internal.summary.Runs;
import dev.espalier.compiler.internal.summary.Summary;
import dev.espalier.compiler.internal.summary.SummaryBuilder;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Steps, and a last child that handles their failure. */
public enum TryCatch implements NodeKind {
  TRY_CATCH("tryCatch", cpp("TryCatch", "catch_on_halt"), Role.NONE),
  TRY_CATCH_ON_HALT(
      "tryCatchOnHalt", cpp("TryCatch", "catch_on_halt").whenTrue(), Role.HALT_HANDLER);

  private final Traits traits;

  TryCatch(String word, XmlForm xml, Role role) {
    traits =
        Traits.of(word, xml, Parameters.NONE, role)
            .ticking(
                Shape.STEPS_AND_HANDLER,
                Start.PROMPT,
                Resume.RUNNING_CHILD,
                Results.NEXT_ON_SUCCESS,
                0);
  }

  @Override
  public Traits traits() {
    return traits;
  }

  @Override
  public Halting halting(Occurrence node, Occurrence child) {
    return Halting.NEVER;
  }

  @Override
  public Outcomes outcomes(Outcomes node) {
    int last = node.children.size() - 1;
    Chain.steps(node, node.children.subList(0, last), false);
    return node.addIf(node.has(FAILURE) && node.children.get(last).can(RUNNING), RUNNING);
  }

  @Override
  public <V> Summary<V> summarize(SummaryBuilder<V> node) {
    int last = node.size() - 1;
    Summary<V> handler = node.child(last);
    OutcomeRuns<V> fresh = node.scratch();
    OutcomeRuns<V> resumed = node.scratch();
    Chain.steps(node, last, fresh, resumed);
    Runs<V> onHalt = handler.fresh().all().onlyIf(this == TRY_CATCH_ON_HALT);
    Runs<V> onAbort = onHalt.inHalt().onlyIf(node.algebra.includesAborts()).optional();
    UnaryOperator<Outcome> caught = outcome -> outcome == RUNNING ? RUNNING : FAILURE;
    BiConsumer<OutcomeRuns<V>, OutcomeRuns<V>> attempt =
        (row, tried) -> {
          row.add(tried.get(FAILURE), handler.fresh(), caught);
          row.add(RUNNING, tried.get(RUNNING).then(onHalt.due()));
          row.add(SUCCESS, tried.get(SUCCESS).then(onAbort));
          row.add(SKIPPED, tried.get(SKIPPED).then(onAbort));
        };
    attempt.accept(node.fresh, fresh);
    attempt.accept(node.resumed, resumed);
    node.resumed.add(
        node.nothing.onlyIf(fresh.or(resumed).get(FAILURE).exist()), handler.resumed(), caught);
    Runs<V> haltTry =
        node.children.subList(0, last).stream().map(Summary::halt).reduce(node.nothing, Runs::or);
    return node.done(haltTry.then(onHalt.inHalt().optional()).or(handler.halt()));
  }

  @Override
  public Stmt lower(NodeLowering site) {
    int last = site.size() - 1;
    Occurrence handler = site.at.lastChild();
    Function<Outcome, Stmt> afterCatch =
        outcome -> site.finish(outcome == RUNNING ? RUNNING : FAILURE);
    Stmt arm = NOTHING;
    Stmt tickCatch;
    if (this == TRY_CATCH_ON_HALT) {
      Routine method = site.lowering.method(handler, site);
      tickCatch = site.lowering.tickMethod(handler, method, afterCatch);
      arm = armCatch(site, method);
    } else {
      tickCatch = site.tick(last, afterCatch);
    }

    Stmt arming = arm;
    return seq(block(site.stem() + "Try", caught -> attempt(site, arming, caught)), tickCatch);
  }

  private static Stmt attempt(NodeLowering site, Stmt arm, Stmt caught) {
    boolean resumes = site.at.lastChild().can(RUNNING);
    Stmt resume = resumes ? when(isSet(site.flag("catching")), caught) : NOTHING;
    Stmt note = resumes ? set(site.flag("catching")) : NOTHING;
    ChainCode steps = new ChainCode(site, site.size() - 1);
    return seq(
        resume,
        arm,
        steps.steps((child, failed) -> seq(CHECKPOINT, site.clearOwn(), note, caught)));
  }

  /** Has a halt tick the catch, which a request for that very halt must not cut short. */
  private static Stmt armCatch(NodeLowering site, Routine method) {
    Slot armed = site.flag("armed");
    Local requested = site.local("requested", TypeName.BOOLEAN);
    boolean asks =
        site.at.lastChild().subtree().stream()
            .anyMatch(
                at -> at.node().leaf().filter(leaf -> !leaf.rechecks().isEmpty()).isPresent());
    Expr request = Inherited.HALT_REQUESTED;
    ProgramBuilder program = site.lowering.program;
    Stmt note = asks ? set(Guards.inHalt(site.at, program)) : NOTHING;
    Stmt tick = seq(note, run(method.invoke()), site.lowering.halts.of(site.at.lastChild()));
    Stmt undisturbed =
        seq(
            run(binary(request, "=", literal(false))),
            tick,
            run(binary(request, "|=", ref(requested))));
    program.onHalt(
        armed, when(not(Inherited.ABORTING), new Stmt.Let(requested, request, undisturbed)));
    return CleanUp.arm(armed);
  }
}

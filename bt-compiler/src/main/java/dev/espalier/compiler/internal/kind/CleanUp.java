package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.CHECKPOINT;
import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.clear;
import static dev.espalier.compiler.internal.ir.Statements.isClear;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.set;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.call;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;
import static dev.espalier.compiler.internal.model.XmlForm.java;

import dev.espalier.compiler.internal.ir.Flow;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.Catches;
import dev.espalier.compiler.internal.lower.InstantLeaves;
import dev.espalier.compiler.internal.lower.Lowering;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.lower.ProgramBuilder;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Outcomes;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.XmlForm;
import dev.espalier.compiler.internal.summary.Algebra;
import dev.espalier.compiler.internal.summary.Runs;
import dev.espalier.compiler.internal.summary.Summary;
import dev.espalier.compiler.internal.summary.SummaryBuilder;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Decorators that see to how their child ends. */
public enum CleanUp implements NodeKind {
  ON_END("onEnd", java("OnEnd"), Parameters.CODE, Role.END_ACTION, Results.OWN),
  /** Runs a script when its running child is halted. */
  ON_HALT("onHalt", XmlForm.NONE, Parameters.CODE, Role.HALT_HANDLER, Results.OWN),
  FAIL_ON("failOn", java("FailOn"), Parameters.THROWABLE, Role.NONE, Results.SAME);

  private final Traits traits;

  CleanUp(String word, XmlForm xml, Parameters parameters, Role role, Results results) {
    traits =
        Traits.of(word, xml, parameters, role)
            .ticking(Shape.BODY, Start.PROMPT, Resume.RUNNING_CHILD, results, 0);
  }

  @Override
  public Traits traits() {
    return traits;
  }

  @Override
  public Halting halting(Occurrence node, Occurrence child) {
    return Halting.NEVER.orPossibleIf(this == FAIL_ON);
  }

  @Override
  public Outcomes outcomes(Outcomes node) {
    return node.child().addIf(this == FAIL_ON, FAILURE);
  }

  @Override
  public <V> Summary<V> summarize(SummaryBuilder<V> node) {
    return switch (this) {
      case ON_END -> onEnd(node);
      case ON_HALT -> node.passThrough();
      case FAIL_ON -> failOn(node);
    };
  }

  @Override
  public Stmt lower(NodeLowering site) {
    return switch (this) {
      case ON_END -> onEnd(site);
      case ON_HALT -> onHalt(site);
      case FAIL_ON -> failOn(site);
    };
  }

  private static <V> Summary<V> onEnd(SummaryBuilder<V> node) {
    Runs<V> action = node.call(SUCCESS, true);
    Summary<V> child = node.child(0);
    BiFunction<Outcome, Runs<V>, Runs<V>> followed =
        (outcome, runs) -> runs.then(outcome == RUNNING ? action.due() : action);
    node.fresh.add(node.nothing, child.fresh().map(followed));
    node.resumed.add(node.nothing, child.resumed().map(followed));
    return node.done(child.halt().then(action.inHalt()));
  }

  private static Stmt onEnd(NodeLowering site) {
    Stmt action = InstantLeaves.cleanUp(site);
    Slot armed = site.flag("armed");
    site.lowering.program.onHalt(armed, action);
    Supplier<Stmt> ending = () -> seq(CHECKPOINT, clear(armed), action);
    return seq(arm(armed), site.tick(0, outcome -> site.endWith("Ends", outcome, ending)));
  }

  /** Makes a clean-up due, unless a halt was requested before the node began. */
  static Stmt arm(Slot armed) {
    return when(isClear(armed), CHECKPOINT, set(armed));
  }

  private static Stmt onHalt(NodeLowering site) {
    if (!site.childCan(0, RUNNING)) {
      return site.passThrough();
    }
    Slot running = site.flag("running");
    site.lowering.program.onHalt(running, site.effects());
    return site.tick(
        0, outcome -> seq(outcome == RUNNING ? set(running) : NOTHING, site.finish(outcome)));
  }

  /** A throw may end the child's tick anywhere, and then each onEnd in it may be due. */
  private static <V> Summary<V> failOn(SummaryBuilder<V> node) {
    Algebra<V> algebra = node.algebra;
    Runs<V> cleanUps = node.nothing;
    Runs<V> earlyCleanUps = node.nothing;
    for (Occurrence at : node.at.subtree()) {
      if (at.is(Role.END_ACTION)) {
        Runs<V> cleanUp = Runs.of(algebra, algebra.call(at, SUCCESS, true)).inHalt();
        cleanUps = cleanUps.then(cleanUp.optional());
        earlyCleanUps = earlyCleanUps.then(firstStart(at.child(0), node).then(cleanUp).optional());
      }
    }
    Summary<V> child = node.child(0);
    node.fresh.add(FAILURE, child.fresh().all().cutShort().then(earlyCleanUps));
    node.resumed.add(FAILURE, child.resumed().all().cutShort().then(cleanUps));
    return node.passThrough();
  }

  /** The start of an action that comes before anything else in a subtree can throw. */
  private static <V> Runs<V> firstStart(Occurrence at, SummaryBuilder<V> node) {
    if (at.is(Role.ACTION)) {
      return Runs.of(node.algebra, node.algebra.call(at, SUCCESS, true));
    }
    boolean ticksFirstChild =
        (at.traits().isPlainChain() && !at.traits().isReactive())
            || (at.traits().parameters() == Parameters.TIME_LIMIT
                && at.node().expressions().isEmpty());
    return ticksFirstChild ? firstStart(at.child(0), node) : node.nothing;
  }

  /** The child is a method of its own, so that a throw can be caught there. */
  private static Stmt failOn(NodeLowering site) {
    Lowering lowering = site.lowering;
    ProgramBuilder program = lowering.program;
    Occurrence child = site.at.child(0);
    int handle = lowering.handle(site);

    Expr isFromBelow = isClear(Catches.reachesOut(site.at, program));
    Expr type = site.detail(Detail.Caught.class).type();
    Expr node = literal(site.at.number());
    Stmt caught =
        new Stmt.Return(
            call(null, "caught", Inherited.THROWN, isFromBelow, type, literal(handle), node));
    Stmt tick = new Stmt.Return(lowering.methodOf(child).invoke());
    String name = program.names.method("try", site.at);
    Routine attempt =
        program.add(new Routine(name, Library.STATUS, List.of(), tick, Routine.Use.TICK, caught));
    Set<Stmt.Jump> returns = new HashSet<>(Flow.of(lowering.methodOf(child).body()).jumps());
    returns.add(new Stmt.Return(Inherited.result(FAILURE)));
    return lowering.dispatch(child, attempt.invoke(), returns, site::exit);
  }
}

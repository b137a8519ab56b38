package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.CHECKPOINT;
import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.assign;
import static dev.espalier.compiler.internal.ir.Statements.fault;
import static dev.espalier.compiler.internal.ir.Statements.run;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.call;
import static dev.espalier.compiler.internal.model.Expr.callStatic;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Piece.Lifetime;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;

/**
 * The life of a long action or a node of the user's own: a start, calls, and exactly one ending.
 */
public final class LongCall {
  private static final TypeName FUTURE =
      ParameterizedTypeName.get(
          ClassName.get(Future.class), WildcardTypeName.subtypeOf(Object.class));

  private final NodeLowering site;
  private final Leaf leaf;
  private final Invocation invocation;
  private final List<Activation.Duty> duties = new ArrayList<>();

  private LongCall(NodeLowering site, Leaf leaf) {
    this.site = site;
    this.leaf = leaf;
    invocation = new Invocation(site, leaf);
    // The first clean-up of all, because the others may need the arguments.
    if (hooksBeforeArguments() > 0) {
      duties.add(new Activation.Duty("arguments", invocation.readFirstArguments(), false));
    }
  }

  /** No halt of this node itself runs more pieces of code. */
  static int mostCleanUps(Occurrence at) {
    Leaf leaf = at.node().leaf().orElse(null);
    if (leaf == null) {
      return 0;
    }
    Leaf.Hooks hooks = leaf.hooks();
    boolean hasOwn =
        at.is(Role.CUSTOM) || leaf.result().isJob() || leaf.result() == Leaf.Result.BEHAVIOR;
    boolean mayOweArguments =
        !hooks.onStart().isEmpty()
            && leaf.operands().stream().skip(1).anyMatch(Leaf.Operand::mayHaveEffects);
    return (mayOweArguments ? 2 : 0)
        + (hasOwn ? 1 : 0)
        + hooks.onHalt().size()
        + hooks.onEnd().size();
  }

  /**
   * A start hook without parameters may prepare what the arguments read. Those that can be read
   * only once therefore wait for the hooks that come before the first to need them.
   */
  private int hooksBeforeArguments() {
    return invocation.readingHasEffects()
        ? (int) leaf.hooks().onStart().stream().takeWhile(hook -> !hook.takesArguments()).count()
        : 0;
  }

  public static Stmt action(NodeLowering site) {
    Leaf leaf = site.detail(Leaf.class);
    LongCall action = new LongCall(site, leaf);
    if (leaf.result().isJob()) {
      return action.job();
    }
    return leaf.result() == Leaf.Result.BEHAVIOR ? action.behavior() : action.status();
  }

  public static Stmt control(NodeLowering site) {
    Detail.Control control = site.detail(Detail.Control.class);
    ProgramBuilder program = site.lowering.program;
    Expr first = literal(site.lowering.handle(site));
    Expr[] arguments = {Inherited.THIS, site.name(), first, literal(site.size())};
    Expr handles = site.helper("children", Lifetime.ACTIVATION, Library.HANDLES, arguments);
    site.values.bind(
        control.handles(), control.oneChild() ? call(handles, "get", literal(0)) : handles);
    Binding state = control.state();
    if (state != null) {
      Expr made = new Expr.New(state.type(), List.of());
      site.values.bind(state, ref(program.remadeField(site.at, "memory", state.type(), made)));
    }
    return new LongCall(site, control.method()).control(handles);
  }

  private Stmt control(Expr handles) {
    duties.add(new Activation.Duty("idle", run(call(handles, "idle")), true));
    Activation life = withHooks();
    Expr thrown = call(handles, "blame", Inherited.THROWN);
    Expr code =
        InstantLeaves.blamed(site, leaf.name(), invocation.plainCall(), Library.STATUS, thrown);
    Stmt haltChildren = site.each(child -> site.lowering.halts.of(site.at.child(child)));
    return seq(
        begin(life, NOTHING, NOTHING, invocation.readArguments()),
        run(call(handles, "open")),
        settle(life, code, seq(run(call(handles, "close")), CHECKPOINT), true, haltChildren));
  }

  private Stmt status() {
    Activation life = withHooks();
    return seq(
        begin(life, NOTHING, NOTHING, invocation.readArguments()),
        settle(
            life,
            invocation.guarded(invocation.plainCall(), Library.STATUS),
            NOTHING,
            true,
            NOTHING));
  }

  private Stmt behavior() {
    Expr tree = invocation.receiver();
    duties.add(new Activation.Duty("halt", run(call(Inherited.NEST, "halt", tree)), false));
    Activation life = activation();
    site.lowering.resets.include(tree);
    return seq(
        begin(
            life,
            when(binary(tree, "==", literal(null)), fault("returnedNull", site.name())),
            NOTHING,
            NOTHING),
        run(call(Inherited.NEST, "enter", tree)),
        settle(
            life, call(Inherited.NEST, "leave", invocation.plainCall()), NOTHING, true, NOTHING));
  }

  private Stmt job() {
    Field job = site.field("job", FUTURE);
    site.lowering.jobs.put(site.at, job);
    Local halted = site.local("halted", FUTURE);
    Stmt drop = assign(job, literal(null));
    Stmt cancel = run(callStatic(Library.JOBS, "cancel", ref(halted)));
    duties.add(
        new Activation.Duty("cancel", new Stmt.Let(halted, ref(job), seq(drop, cancel)), false));
    Activation life = withHooks();
    Leaf.Result result = leaf.result();
    Expr submit =
        callStatic(
            Library.JOBS, result.isStage() ? "ofStage" : "of", invocation.plainCall(), site.name());
    Stmt begin = begin(life, NOTHING, assign(job, invocation.guarded(submit, FUTURE)), NOTHING);
    Expr poll = callStatic(Library.JOBS, "poll", ref(job), literal(result.decides()), site.name());
    return seq(begin, settle(life, poll, NOTHING, false, drop));
  }

  private Activation withHooks() {
    leaf.hooks()
        .onHalt()
        .forEach(
            hook -> duties.add(new Activation.Duty(hook.method(), invocation.hook(hook), false)));
    leaf.hooks()
        .onEnd()
        .forEach(
            hook -> duties.add(new Activation.Duty(hook.method(), invocation.hook(hook), true)));
    return activation();
  }

  private Activation activation() {
    return new Activation(site, duties, hooksBeforeArguments() > 0 ? 1 : 0);
  }

  /** Starts the node unless it is running. */
  private Stmt begin(Activation life, Stmt checkReceiver, Stmt afterHooks, Stmt whenRunning) {
    Guards guards = new Guards(site, leaf, invocation);
    Stmt ask = guards.atStart(() -> new Stmt.Return(Inherited.result(FAILURE)));
    Stmt takeOver = site.lowering.takeovers.beforeStart(site.at);
    Stmt checks = seq(checkReceiver, ask, ask.isEmpty() ? NOTHING : CHECKPOINT);
    Stmt arguments = hooksBeforeArguments() == 0 ? invocation.readFirstArguments() : NOTHING;
    Stmt before = seq(invocation.readReceiver(), checks, arguments);
    Stmt after = seq(startHooks(life), afterHooks);
    Stmt passOver = site.lowering.passOver(site.at);
    Stmt carryOn = seq(guards.whileRunning(), whenRunning);
    if (duties.isEmpty() && seq(takeOver, before, after, carryOn).equals(CHECKPOINT)) {
      return seq(passOver, CHECKPOINT);
    }
    return life.begin(
        passOver, seq(takeOver, before, life.owe(), after), seq(before, after).isEmpty(), carryOn);
  }

  private Stmt startHooks(Activation life) {
    List<Leaf.Hook> onStart = leaf.hooks().onStart();
    List<Stmt> hooks = new ArrayList<>(onStart.stream().map(invocation::hook).toList());
    int early = hooksBeforeArguments();
    if (early > 0) {
      hooks.add(early, seq(life.oweTheRest(), invocation.readFirstArguments()));
    }
    boolean readsAgain =
        !invocation.readingHasEffects()
            && onStart.stream().anyMatch(hook -> !hook.takesArguments());
    return seq(
        seq(hooks),
        onStart.isEmpty() ? NOTHING : CHECKPOINT,
        readsAgain ? invocation.readArguments() : NOTHING);
  }

  /** Makes the call, and ends the node if that gives a result. */
  private Stmt settle(Activation life, Expr code, Stmt afterCall, boolean mayBeNull, Stmt release) {
    Local status = site.status();
    Expr runs = binary(ref(status), "==", Inherited.result(RUNNING));
    return new Stmt.Let(
        status,
        code,
        seq(
            afterCall,
            when(runs, life.carryOn()),
            site.lowering.change(site.at, "ends", status),
            life.end(status, mayBeNull, release)));
  }
}

package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.CHECKPOINT;
import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.assign;
import static dev.espalier.compiler.internal.ir.Statements.either;
import static dev.espalier.compiler.internal.ir.Statements.fault;
import static dev.espalier.compiler.internal.ir.Statements.is;
import static dev.espalier.compiler.internal.ir.Statements.put;
import static dev.espalier.compiler.internal.ir.Statements.run;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.call;
import static dev.espalier.compiler.internal.model.Expr.callStatic;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.not;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Piece.Lifetime;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Library;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;

/**
 * The life of a long action or a node of the user's own: a start, calls, and exactly one ending.
 *
 * <p>Each clean-up has a flag, set at the start and cleared just before it runs. So whatever
 * throws, a halt finds the ones that are still due and none that has run.
 */
public final class LongCall {
  private static final TypeName FUTURE =
      ParameterizedTypeName.get(
          ClassName.get(Future.class), WildcardTypeName.subtypeOf(Object.class));

  private final NodeLowering site;
  private final Leaf leaf;
  private final Invocation invocation;
  private final List<Slot> flags = new ArrayList<>();
  private final List<Slot> haltOnly = new ArrayList<>();
  private final Map<Slot, Stmt> onAnyEnding = new LinkedHashMap<>();

  private LongCall(NodeLowering site, Leaf leaf) {
    this.site = site;
    this.leaf = leaf;
    invocation = new Invocation(site, leaf);
    // The first clean-up of all, because the others may need the arguments.
    if (hooksBeforeArguments() > 0) {
      site.lowering.program.onHalt(site.flag("unread"), invocation.readFirstArguments());
    }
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
    site.bind(control.handles(), control.oneChild() ? call(handles, "get", literal(0)) : handles);
    Binding state = control.state();
    if (state != null) {
      Expr made = new Expr.New(state.type(), List.of());
      site.bind(state, ref(program.remadeField(site.at, "memory", state.type(), made)));
    }
    return new LongCall(site, control.method()).control(handles);
  }

  private Stmt control(Expr handles) {
    owe(run(call(handles, "idle")), true);
    oweHooks();
    Expr thrown = call(handles, "blame", Inherited.THROWN);
    Expr code =
        InstantLeaves.blamed(site, leaf.name(), invocation.plainCall(), Library.STATUS, thrown);
    Stmt haltChildren = site.lowering.halts.sweep(site.at.child(0), site.at.lastChild());
    return seq(
        begin(NOTHING, NOTHING, invocation.readArguments()),
        run(call(handles, "open")),
        settle(code, seq(run(call(handles, "close")), CHECKPOINT), true, haltChildren));
  }

  private Stmt status() {
    oweHooks();
    return seq(
        begin(NOTHING, NOTHING, invocation.readArguments()),
        settle(invocation.guarded(invocation.plainCall(), Library.STATUS), NOTHING, true, NOTHING));
  }

  private Stmt behavior() {
    Expr tree = invocation.receiver();
    owe(run(call(Inherited.NEST, "halt", tree)), false);
    site.lowering.resets.include(tree);
    return seq(
        begin(throwIfNull(tree), NOTHING, NOTHING),
        run(call(Inherited.NEST, "enter", tree)),
        settle(call(Inherited.NEST, "leave", invocation.plainCall()), NOTHING, true, NOTHING));
  }

  private Stmt job() {
    Field job = site.field("job", FUTURE);
    site.lowering.jobs.put(site.at, job);
    Local halted = site.local("halted", FUTURE);
    Stmt drop = assign(job, literal(null));
    Stmt cancel = run(callStatic(Library.JOBS, "cancel", ref(halted)));
    owe(new Stmt.Let(halted, ref(job), seq(drop, cancel)), false);
    oweHooks();
    Leaf.Result result = leaf.result();
    Expr submit =
        callStatic(
            Library.JOBS, result.isStage() ? "ofStage" : "of", invocation.plainCall(), site.name());

    Stmt begin = begin(NOTHING, assign(job, invocation.guarded(submit, FUTURE)), NOTHING);
    Expr poll = callStatic(Library.JOBS, "poll", ref(job), literal(result.decides()), site.name());
    return seq(begin, settle(poll, NOTHING, false, drop));
  }

  private void oweHooks() {
    invocation.hooks(leaf.hooks().onHalt()).forEach(hook -> owe(hook, false));
    invocation.hooks(leaf.hooks().onEnd()).forEach(hook -> owe(hook, true));
  }

  private void owe(Stmt cleanUp, boolean afterResultToo) {
    Slot flag = site.flag(flags.isEmpty() ? "running" : "cleanUp" + (flags.size() + 1));
    flags.add(flag);
    site.lowering.program.onHalt(flag, cleanUp);
    if (afterResultToo) {
      onAnyEnding.put(flag, cleanUp);
    } else {
      haltOnly.add(flag);
    }
  }

  /** Starts the node unless it is running. */
  private Stmt begin(Stmt checkReceiver, Stmt afterHooks, Stmt whenRunning) {
    Guards guards = new Guards(site, leaf, invocation);
    Stmt ask = guards.atStart(() -> site.exit(FAILURE));
    Stmt takeOver = site.lowering.takeovers.beforeStart(site.at);
    Stmt checks = seq(checkReceiver, ask, ask.isEmpty() ? NOTHING : CHECKPOINT);
    Stmt arguments = hooksBeforeArguments() == 0 ? invocation.readFirstArguments() : NOTHING;
    Stmt before = seq(takeOver, invocation.readReceiver(), checks, arguments);
    Stmt after = seq(startHooks(), afterHooks);
    Stmt passOver = site.lowering.passOver(site.at);
    if (flags.isEmpty()) {
      if (seq(passOver, before, after).equals(CHECKPOINT) && !leaf.contract().uses().any()) {
        return CHECKPOINT;
      }
      flags.add(site.flag("running"));
      haltOnly.addAll(flags);
    }
    Stmt start = seq(before, put(flags.stream().map(flag -> flag.at(1)).toList()), after);
    // A tick in which the node just carries on costs this one test.
    Expr carriesOn = is(flags.get(0).at(1), Inherited.HALT_REQUESTED.at(0));
    return either(not(carriesOn), seq(passOver, start), seq(guards.whileRunning(), whenRunning));
  }

  private Stmt startHooks() {
    List<Leaf.Hook> onStart = leaf.hooks().onStart();
    List<Stmt> hooks = new ArrayList<>(invocation.hooks(onStart));
    int early = hooksBeforeArguments();
    if (early > 0) {
      Slot unread = site.flag("unread");
      hooks.add(early, seq(Statements.clear(unread), invocation.readFirstArguments()));
      hooks.add(0, Statements.set(unread));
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
  private Stmt settle(Expr code, Stmt afterCall, boolean mayBeNull, Stmt release) {
    Local status = site.status();
    List<Stmt> ending = new ArrayList<>();
    List<Slot.Bits> settled = new ArrayList<>(haltOnly.stream().map(flag -> flag.at(0)).toList());
    onAnyEnding.forEach(
        (flag, cleanUp) -> {
          settled.add(flag.at(0));
          ending.add(seq(put(List.copyOf(settled)), cleanUp));
          settled.clear();
        });
    Stmt check = mayBeNull ? throwIfNull(ref(status)) : NOTHING;
    Stmt fail = when(binary(ref(status), "==", Inherited.status(FAILURE)), site.exit(FAILURE));
    Stmt end = seq(check, release, seq(ending), put(settled), fail, site.exit(SUCCESS));
    Expr hasEnded = binary(ref(status), "!=", Inherited.status(RUNNING));
    return new Stmt.Let(status, code, seq(afterCall, when(hasEnded, end), site.exit(RUNNING)));
  }

  private Stmt throwIfNull(Expr value) {
    return when(binary(value, "==", literal(null)), fault("returnedNull", site.name()));
  }
}

package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.block;
import static dev.espalier.compiler.internal.ir.Statements.isClear;
import static dev.espalier.compiler.internal.ir.Statements.isSet;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Constant;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Flow;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Label;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Lowered;
import dev.espalier.compiler.internal.ir.Piece.Lifetime;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.TreeModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Walks a tree, and applies each node's rule. */
public final class Lowering {

  public final ProgramBuilder program = new ProgramBuilder();
  public final Halts halts = new Halts(this);
  final Tracing tracing;
  final Regions regions;
  public final Takeovers takeovers;

  /** The field that holds each action's job while that runs. */
  public final Map<Occurrence, Field> jobs = new HashMap<>();

  final Resets resets = new Resets(program);

  private final List<Occurrence> handled = new ArrayList<>();
  private final Map<Occurrence, Stmt> passOvers = new HashMap<>();
  final boolean traced;
  private final MethodPlan plan;

  private final Map<Occurrence, Routine> methods = new HashMap<>();

  private Lowering(TreeModel tree, boolean forSpeed) {
    traced = tree.target().traced();
    plan = new MethodPlan(tree, forSpeed);
    tracing = new Tracing(tree, program);
    name(tree.root());
    regions = new Regions(tree, this);
    takeovers = new Takeovers(tree, this);
  }

  /** Nodes of one name are numbered as a reader meets them. */
  private void name(Occurrence at) {
    program.names.stem(at);
    at.children().forEach(this::name);
  }

  /** For a tree that is to run on a robot. */
  public static Lowered lower(TreeModel tree) {
    return new Lowering(tree, true).program(tree);
  }

  /** For a search or a test, where less code counts for more than a faster tick. */
  public static Lowered lowerPlainly(TreeModel tree) {
    return new Lowering(tree, false).program(tree);
  }

  private Lowered program(TreeModel tree) {
    Occurrence root = tree.root();
    Routine tick = root(root);

    resets.writeMethods(tree);
    if (!handled.isEmpty()) {
      writeHandles();
    }
    Stmt haltAll = seq(halts.of(root), program.clearAll(Lifetime.RUN));
    program.add(Routine.overriding(Inherited.haltAll(tree.target()), TypeName.VOID, haltAll));
    program.writeDeferred();
    return program.lowered(root, tick, regions.unused(), handled);
  }

  /**
   * What {@code tick()} itself holds: a call, and perhaps guards before it and a halt behind it.
   */
  private Routine root(Occurrence root) {
    Function<Outcome, Stmt> end =
        outcome ->
            seq(
                root.traits().isReactive() ? takeovers.of(root).afterRoot(outcome) : NOTHING,
                new Stmt.Return(Inherited.result(outcome)));
    return program.add(
        Routine.of(
            program.names.unique("tickTree"),
            Library.STATUS,
            Flow.of(tick(root, null, end)).live()));
  }

  private void writeHandles() {
    Local child = new Local("child", TypeName.INT);
    Label halted = new Label("halted");
    List<Stmt> ticks = new ArrayList<>();
    List<Stmt> stops = new ArrayList<>();
    for (Occurrence at : handled) {
      ticks.add(new Stmt.Return(methodOf(at).invoke()));
      stops.add(seq(halts.of(at), new Stmt.Break(halted)));
    }
    Stmt tick = new Stmt.Switch(ref(child), 0, ticks);
    Stmt halt = new Stmt.Block(halted, new Stmt.Switch(ref(child), 0, stops));
    program.add(Routine.overriding("tickChild", Library.STATUS, tick, child));
    program.add(Routine.overriding("haltChild", TypeName.VOID, halt, child));
  }

  /** Ticks a subtree, then runs the handler of its outcome. */
  Stmt tick(Occurrence at, @Nullable NodeLowering parent, Function<Outcome, Stmt> handlers) {
    Exits exits = new Exits(program.names.stem(at));
    Stmt code = NodeLowering.lower(this, at, parent, exits);
    Occurrence namesake = plan.namesake(at);
    return namesake == null
        ? exits.handle(code, handlers)
        : tickMethod(at, method(at, namesake, code, exits), handlers);
  }

  /** The method that ticks a subtree, for callers that need it more than once. */
  public Routine method(Occurrence at, @Nullable NodeLowering parent) {
    Exits exits = new Exits(program.names.stem(at));
    return method(at, at, NodeLowering.lower(this, at, parent, exits), exits);
  }

  private Routine method(Occurrence at, Occurrence namesake, Stmt code, Exits exits) {
    Stmt body = exits.handle(code, outcome -> new Stmt.Return(Inherited.result(outcome)));
    Routine method =
        Routine.of(
            program.names.method("tick", namesake),
            plan.isReused(at) ? Routine.Use.REUSED : Routine.Use.TICK,
            Library.STATUS,
            Flow.of(body).live());
    methods.put(at, method);
    return program.add(method);
  }

  /** Calls the method of a subtree, then runs the handler of its outcome. */
  public Stmt tickMethod(Occurrence at, Routine method, Function<Outcome, Stmt> handlers) {
    return dispatch(at, method.invoke(), Flow.of(method.body()).jumps(), handlers);
  }

  /** The method of a subtree that has one. */
  public Routine methodOf(Occurrence at) {
    return Objects.requireNonNull(methods.get(at));
  }

  /** Makes a call that ticks a subtree and may return in these ways, then runs the handler. */
  public Stmt dispatch(
      Occurrence at, Expr call, Set<Stmt.Jump> returns, Function<Outcome, Stmt> handlers) {
    Exits exits = new Exits(program.names.stem(at));
    Map<Expr, Stmt> cases = new LinkedHashMap<>();
    for (Outcome outcome : List.of(RUNNING, FAILURE, SKIPPED, SUCCESS)) {
      if (returns.contains(new Stmt.Return(Inherited.result(outcome)))) {
        cases.put(Inherited.result(outcome), exits.to(outcome));
      }
      // Behind the likeliest result, and ahead of the others, which often go the same way.
      if (outcome == RUNNING && returns.contains(new Stmt.Return(Inherited.STOPPED))) {
        cases.put(Inherited.STOPPED, new Stmt.Return(Inherited.STOPPED));
      }
    }
    return exits.handle(
        new Stmt.Dispatch(new Local("status", Library.STATUS, at.number()), call, cases), handlers);
  }

  /** A child's tick, unless the flag says that it has finished. A running action skips the test. */
  public Stmt unlessDone(Occurrence child, Slot done, Supplier<Stmt> tick) {
    if (traced
        || plan.namesake(child) != null
        || !child.is(Role.ACTION)
        || !child.node().isLongAction()) {
      return when(isClear(done), tick.get());
    }
    return block(
        program.names.stem(child),
        over -> {
          passOvers.put(child, when(isSet(done), over));
          return tick.get();
        });
  }

  /** Marks code that a tick in which nothing changes does not reach. */
  Stmt change(Occurrence at, String event, @Nullable Local result) {
    return plan.hasSteadyPath
        ? new Stmt.Change(Constant.point(program.names.upperCase(at, event), 0), result)
        : Statements.NOTHING;
  }

  /** What a long action that is not running does before it starts. */
  Stmt passOver(Occurrence action) {
    return passOvers.getOrDefault(action, NOTHING);
  }

  /** Makes the children of a node reachable through handles, and gives the first one's number. */
  public int handle(NodeLowering site) {
    site.at.children().forEach(child -> method(child, site));
    handled.addAll(site.at.children());
    return handled.size() - site.size();
  }
}

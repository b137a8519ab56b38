package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.assign;
import static dev.espalier.compiler.internal.ir.Statements.isClear;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.set;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Constant;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Label;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Operation;
import dev.espalier.compiler.internal.ir.Piece.Lifetime;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.TreeNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a rule works with: one occurrence, its children, its state and its ways out. */
public final class NodeLowering {
  public final Lowering lowering;
  public final Occurrence at;
  public final UserValues values;

  private final Exits exits;
  private final Map<String, Slot> slots = new HashMap<>();
  private final Map<String, Stmt> shared = new HashMap<>();

  private final Deque<UnaryOperator<Stmt>> joins = new ArrayDeque<>();

  private @Nullable Stmt clearOwn;

  private NodeLowering(
      Lowering lowering, Occurrence at, @Nullable NodeLowering parent, Exits exits) {
    this.lowering = lowering;
    this.at = at;
    values = new UserValues(lowering.program, at, parent == null ? null : parent.values);
    this.exits = exits;
  }

  /** The code of an occurrence; every path through it ends in a jump. */
  static Stmt lower(Lowering lowering, Occurrence at, @Nullable NodeLowering parent, Exits exits) {
    Function<Exits, Stmt> rule =
        outer ->
            lowering.tracing.around(
                at, outer, own -> new NodeLowering(lowering, at, parent, own).code());
    Region region = lowering.regions.around(at);
    Stmt code;
    if (region == null) {
      code = rule.apply(exits);
    } else {
      Exits inner = new Exits(lowering.program.names.stem(at));
      code =
          seq(
              region.enter(at),
              inner.handle(
                  rule.apply(inner),
                  outcome ->
                      seq(
                          outcome == RUNNING ? region.keep(at) : region.leave(at),
                          exits.to(outcome))));
    }
    TreeNode node = at.node();
    boolean speaksForItself =
        node.is(Role.CONDITION)
            || (node.children().isEmpty() && node.detail() instanceof Detail.None);
    return speaksForItself
        ? code
        : seq(new Stmt.Comment(node.description() + " (" + node.origin() + ")"), code);
  }

  private Stmt code() {
    Stmt code = ((LoweringRule) at.node().kind()).lower(this);
    for (UnaryOperator<Stmt> join : joins) {
      code = join.apply(code);
    }
    return code;
  }

  public Traits traits() {
    return at.traits();
  }

  public <D extends Detail> D detail(Class<D> type) {
    return at.node().detail(type);
  }

  /** The number of children. */
  public int size() {
    return at.children().size();
  }

  public boolean childCan(int child, Outcome outcome) {
    return at.child(child).can(outcome);
  }

  public boolean anyChildCan(Outcome outcome) {
    return at.node().childrenThatCan(outcome) > 0;
  }

  public boolean allChildrenCan(Outcome outcome) {
    return at.node().childrenThatCan(outcome) == size();
  }

  public String stem() {
    return lowering.program.names.stem(at);
  }

  /** The node's name, as an argument for an exception. */
  public Expr name() {
    TreeNode node = at.node();
    boolean isNamed = node.label() != null || node.leaf().isPresent();
    return literal(isNamed ? node.name() : node.name() + " at " + node.origin());
  }

  /** A loop that is named after the node; its body is given the jump that starts it again. */
  public Stmt loop(Function<Stmt, Stmt> body) {
    return Statements.loop(stem(), body);
  }

  /** The code of each child, in order. */
  public Stmt each(IntFunction<Stmt> child) {
    return seq(IntStream.range(0, size()).mapToObj(child).toList());
  }

  /** The code of the first child, whose outcome is the node's. */
  public Stmt passThrough() {
    return tick(0, this::exit);
  }

  /**
   * Ticks a child, then runs the handler of its outcome. A handler that does not jump goes on to
   * the next statement.
   */
  public Stmt tick(int child, Function<Outcome, Stmt> handlers) {
    return lowering.tick(at.child(child), this, handlers);
  }

  /** As {@link #tick}, but a finished long action repeats its result instead of restarting. */
  public Stmt tickHeld(int child, Function<Outcome, Stmt> handlers) {
    return at.child(child).node().isLongAction()
        ? tickOnce(child, handlers)
        : tick(child, handlers);
  }

  /** As {@link #tick}, but once the child has finished, its result stands for the activation. */
  public Stmt tickOnce(int child, Function<Outcome, Stmt> handlers) {
    return remembering(child, slot("held" + child, 2), handlers);
  }

  /** Ticks a child unless the slot holds a result for it, and puts its result there. */
  public Stmt remembering(int child, Slot result, Function<Outcome, Stmt> handlers) {
    return unlessKnown(
        child, jumps -> recall(child, result, jumps), outcome -> note(result, outcome), handlers);
  }

  /** Ticks a child and notes its outcome, unless {@code recall} takes the jump for one. */
  public Stmt unlessKnown(
      int child,
      Function<Function<Outcome, Stmt>, Stmt> recall,
      Function<Outcome, Stmt> note,
      Function<Outcome, Stmt> handlers) {
    Exits known = new Exits(lowering.program.names.stem(at.child(child)));
    Stmt code =
        seq(
            recall.apply(known::to),
            tick(child, outcome -> seq(note.apply(outcome), known.to(outcome))));
    return known.handle(code, handlers);
  }

  /** Notes a success or a failure in a slot. */
  public static Stmt note(Slot result, Outcome outcome) {
    return outcome.decides()
        ? assign(result, ref(outcome == SUCCESS ? Constant.SUCCEEDED : Constant.FAILED))
        : NOTHING;
  }

  /** Jumps by the child's result that {@link #note} has noted, if any. */
  public Stmt recall(int child, Slot result, Function<Outcome, Stmt> jumps) {
    return seq(
        childCan(child, SUCCESS)
            ? when(binary(ref(result), "==", ref(Constant.SUCCEEDED)), jumps.apply(SUCCESS))
            : NOTHING,
        childCan(child, FAILURE)
            ? when(binary(ref(result), "==", ref(Constant.FAILED)), jumps.apply(FAILURE))
            : NOTHING);
  }

  /** Returns an outcome and leaves all state as it is. */
  public Stmt exit(Outcome outcome) {
    return exits.to(outcome);
  }

  /** Returns an outcome when no child is running. Any but RUNNING ends the activation. */
  public Stmt finish(Outcome outcome) {
    return endWith("Ends", outcome, this::clearOwn);
  }

  /** Returns an outcome. Any but RUNNING ends the activation and halts the children that run. */
  public Stmt interrupt(Outcome outcome) {
    Region region = lowering.regions.of(at);
    return endWith(
        "Stops",
        outcome,
        () -> region == null ? lowering.halts.of(at) : seq(region.halt(at), clearOwn()));
  }

  /** Ends the node with a result that is SUCCESS or FAILURE. */
  Stmt decided(Expr result) {
    Map<Expr, Stmt> cases = new LinkedHashMap<>();
    cases.put(Inherited.result(FAILURE), exit(FAILURE));
    cases.put(Inherited.result(SUCCESS), exit(SUCCESS));
    return new Stmt.Dispatch(status(), result, cases);
  }

  /** Whether the cursor of a region tells where this node runs. */
  public boolean hasRegion() {
    return lowering.regions.of(at) != null;
  }

  public Region region() {
    return Objects.requireNonNull(lowering.regions.of(at));
  }

  /** Comes before the tick of a branch that the node has chosen: halts any other that runs. */
  public Stmt haltOthers(int branch) {
    if (hasRegion()) {
      return region().haltOthers(at, at.child(branch));
    }
    // Then either the first child is a test that can run, or no child can.
    return childCan(0, RUNNING) || at.child(0).node().isLongAction()
        ? each(
            child ->
                child == 0 || child == branch || !childCan(child, RUNNING)
                    ? NOTHING
                    : lowering.halts.of(at.child(child)))
        : NOTHING;
  }

  /** Runs the code in the first tick of each activation. */
  public Stmt atStart(Stmt code) {
    if (hasRegion()) {
      return when(
          Statements.negate(
              at.children().isEmpty() ? region().holds(at) : region().hasReached(at, 0)),
          code);
    }
    return when(isClear(flag("started")), code, set(flag("started")));
  }

  /** Returns an outcome, after the ending unless it is RUNNING. All uses share that code. */
  public Stmt endWith(String verb, Outcome outcome, Supplier<Stmt> ending) {
    if (outcome == RUNNING) {
      return exit(RUNNING);
    }
    String result = Names.capitalized(outcome.name().toLowerCase(Locale.ROOT));
    return shared(verb + "In" + result, () -> seq(ending.get(), exit(outcome)));
  }

  /** A jump to code that is written once, and itself ends in one of this node's exits. */
  public Stmt shared(String role, Supplier<Stmt> code) {

    Stmt jump = shared.get(role);
    if (jump == null) {
      Stmt handler = code.get();
      Label label = new Label(stem() + role);
      joins.push(body -> new Stmt.Join(label, body, handler));
      jump = new Stmt.Break(label);
      shared.put(role, jump);
    }
    return jump;
  }

  /** Forgets the node's own state for this activation. */
  public Stmt clearOwn() {
    if (clearOwn == null) {
      ProgramBuilder program = lowering.program;
      Supplier<Stmt> clears =
          () -> seq(program.activation(at).stream().map(Statements::clear).toList());
      clearOwn = program.later(program.names.method("forget", at), Routine.Use.CHANGE, clears);
    }
    return clearOwn;
  }

  /** The activation's slot with this role, made on first use. */
  public Slot slot(String role, int max) {
    return slot(role, max, Lifetime.ACTIVATION);
  }

  public Slot slot(String role, int max, Lifetime lifetime) {
    return slots.computeIfAbsent(role, key -> lowering.program.slot(at, role, max, lifetime));
  }

  public Slot flag(String role) {
    return lowering.program.flag(at, role);
  }

  public Slot flag(String role, Lifetime lifetime) {
    return lowering.program.flag(at, role, lifetime);
  }

  public Field field(String role, TypeName type) {
    return lowering.program.field(at, role, type, Lifetime.ACTIVATION, null);
  }

  /** An object of the runtime's that the node keeps. */
  public Expr helper(String role, Lifetime lifetime, TypeName type, Expr... arguments) {
    return Expr.ref(
        lowering.program.field(at, role, type, lifetime, new Expr.New(type, List.of(arguments))));
  }

  /** A variable that is read only before any child or parent goes on. All nodes share its name. */
  Local status() {
    return new Local("status", Library.STATUS, at.number());
  }

  public Local local(String role, TypeName type) {
    return new Local(lowering.program.names.field(at, role), type);
  }

  /** Marks code as a call of the node's leaf, or of a guard that it asks. */
  Expr leafCall(Expr code) {
    return Expr.ref(new Operation.LeafCall(at.number(), code));
  }

  /** The assignments of the node's script. They move nothing, so they take no part in handover. */
  public Stmt effects() {
    List<Expr> steps = detail(Detail.Effects.class).steps();
    return seq(steps.stream().map(step -> Statements.run(values.of(step, TypeName.VOID))).toList());
  }
}

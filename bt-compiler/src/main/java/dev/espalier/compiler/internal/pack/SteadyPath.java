package dev.espalier.compiler.internal.pack;

import static dev.espalier.compiler.internal.model.Expr.call;
import static dev.espalier.compiler.internal.model.Expr.ref;

import dev.espalier.compiler.internal.ir.Constant;
import dev.espalier.compiler.internal.ir.Flow;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Program;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Copies out of a small tree the code of a tick in which nothing changes. Where something does, the
 * copy notes the point and returns, and {@link Resumption} has the full code carry on from there.
 *
 * <p>So no start, ending or halt leads back into the copy. The JIT then keeps what it has read from
 * one guard to the next, drops the tests for a requested halt, and has little enough code to inline
 * it all.
 */
final class SteadyPath {
  private static final int MIN_REPEATS_FOR_FENCES = 6;

  private static final String CHANGE = "change";
  private static final Expr HAS_CHANGED = Expr.binary(Inherited.CHANGED_AT, "!=", Expr.literal(0));
  private static final Expr RUNNING = Inherited.result(Outcome.RUNNING);
  private static final List<Expr> ENDINGS =
      List.of(
          Inherited.STOPPED, Inherited.result(Outcome.FAILURE), Inherited.result(Outcome.SUCCESS));

  private final CallMap calls;
  private final Set<String> names = new HashSet<>();

  /** The methods on the path, with their points numbered in the order in which they are written. */
  private final Map<String, Routine> numbered = new LinkedHashMap<>();

  private final Map<String, Routine> copies = new HashMap<>();

  /** The copies that can leave the path. */
  private final Set<String> changing = new HashSet<>();

  private int points;

  private SteadyPath(Program program) {
    calls = new CallMap(program);
    program.symbols().forEach(symbol -> names.add(symbol.name()));
  }

  /** For a program whose handlers have been moved to their jumps. */
  static Program addTo(Program program) {
    SteadyPath path = new SteadyPath(program);
    Routine root = path.calls.reachable().iterator().next();
    path.copy(path.number(root));
    Map<String, Routine> used = new LinkedHashMap<>();
    Set<Constant> points = new HashSet<>();
    if (path.changing.contains(root.name())) {
      path.collect(root.name(), used, points);
    }
    List<Routine> all = new ArrayList<>(withFences(used.values()));
    all.addAll(Resumption.of(root.name(), path.numbered, used.keySet(), points));
    program.routines().stream()
        .filter(routine -> !used.containsKey(routine.name()))
        .forEach(routine -> all.add(routine.withBody(withoutPoints(routine.body()))));
    return program.withRoutines(all);
  }

  /** See {@code CompiledTree.fence}. It costs a barrier on some processors, so few trees get it. */
  private static Collection<Routine> withFences(Collection<Routine> copies) {
    List<Expr> actions = new ArrayList<>();
    copies.forEach(
        copy ->
            copy.body()
                .walk(
                    code -> {
                      if (callsAction(code)) {
                        actions.add(code.operand());
                      }
                    },
                    expr -> {}));
    return actions.size() - new HashSet<>(actions).size() < MIN_REPEATS_FOR_FENCES
        ? copies
        : copies.stream().map(copy -> copy.withBody(withFences(copy.body()))).toList();
  }

  private static Stmt withFences(Stmt code) {
    return Statements.seq(
        callsAction(code) ? Statements.run(call(null, "fence")) : Statements.NOTHING,
        code.map(SteadyPath::withFences));
  }

  private static boolean callsAction(Stmt code) {
    return code instanceof Stmt.Let let && let.local().type().equals(Library.STATUS);
  }

  private static Stmt withoutPoints(Stmt code) {
    return code instanceof Stmt.Change ? Statements.NOTHING : code.map(SteadyPath::withoutPoints);
  }

  private Routine number(Routine routine) {
    Routine result = routine.withBody(number(routine.body()));
    numbered.put(routine.name(), result);
    return result;
  }

  private Stmt number(Stmt code) {
    if (code instanceof Stmt.Change change) {
      String name = change.point().name();
      for (int n = 2; !names.add(name); n++) {
        name = change.point().name() + "_" + n;
      }
      return new Stmt.Change(Constant.point(name, ++points), change.result());
    } else if (code instanceof Stmt.Switch) {
      // A switch could not be entered in the middle, so the copy keeps all of it.
      return withoutPoints(code);
    }
    Routine callee =
        code instanceof Stmt.Dispatch dispatch ? calls.calledBy(dispatch.result()) : null;
    if (callee != null
        && callee.use() == Routine.Use.TICK
        && callee.onThrow() == null
        && calls.callersOf(callee).size() == 1) {
      number(callee);
    }
    return code.map(this::number);
  }

  private Routine copy(Routine routine) {
    Routine copy = routine.withBody(Flow.of(copy(routine.body())).live());
    copies.put(routine.name(), copy);
    if (copy.body()
        .all(Expr.Call.class)
        .anyMatch(
            call ->
                call.target() == null
                    && (call.method().equals(CHANGE) || changing.contains(call.method())))) {
      changing.add(routine.name());
    }
    return copy;
  }

  private Stmt copy(Stmt code) {
    if (code instanceof Stmt.Change change) {
      Local result = change.result();
      return new Stmt.Return(
          result == null
              ? call(null, CHANGE, ref(change.point()))
              : call(null, CHANGE, ref(change.point()), ref(result)));
    } else if (code instanceof Stmt.Dispatch dispatch
        && dispatch.result() instanceof Expr.Call call
        && call.target() == null
        && numbered.containsKey(call.method())) {
      Routine callee = copy(numbered.get(call.method()));
      return new Stmt.Dispatch(dispatch.local(), call, cases(dispatch, callee));
    }
    return code.map(this::copy);
  }

  /** After a change, any result but RUNNING may come back, and has to be passed on as it is. */
  private Map<Expr, Stmt> cases(Stmt.Dispatch dispatch, Routine callee) {
    List<Stmt.Jump> returns = Flow.of(callee.body()).waysOut();
    boolean changes = changing.contains(callee.name());
    Map<Expr, Stmt> cases = new LinkedHashMap<>();
    dispatch
        .cases()
        .forEach(
            (result, then) -> {
              Stmt passOn = new Stmt.Return(result);
              if (returns.contains(passOn)) {
                boolean mayBeChange = changes && !result.equals(RUNNING) && !then.equals(passOn);
                cases.put(
                    result,
                    Statements.seq(
                        mayBeChange
                            ? Statements.when(HAS_CHANGED, new Stmt.Return(ref(dispatch.local())))
                            : Statements.NOTHING,
                        copy(then)));
              }
            });
    if (changes) {
      ENDINGS.forEach(result -> cases.putIfAbsent(result, new Stmt.Return(ref(dispatch.local()))));
    }
    return cases;
  }

  /** Finds the copies that the path reaches and can be left from, and their points. */
  private void collect(String name, Map<String, Routine> used, Set<Constant> points) {
    Routine copy = Objects.requireNonNull(copies.get(name));
    used.put(name, copy);
    for (Expr.Call call :
        copy.body().all(Expr.Call.class).filter(call -> call.target() == null).toList()) {
      if (call.method().equals(CHANGE)) {
        points.add((Constant) ((Expr.Ref) call.arguments().get(0)).symbol());
      } else if (changing.contains(call.method())) {
        collect(call.method(), used, points);
      }
    }
  }
}

package dev.espalier.compiler.internal.pack;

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
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Moves out of line all that follows from an action's result. The method's own result says how the
 * tick goes on, and RUNNING means as if nothing had ended.
 */
final class Endings {
  private static final Expr RUNNING = Inherited.result(Outcome.RUNNING);

  private final Map<Integer, String> names;
  private final CallMap calls;
  private final List<Routine> methods = new ArrayList<>();

  private Endings(Program program, Map<Integer, String> names) {
    this.names = names;
    calls = new CallMap(program);
  }

  /** For a program whose handlers have been moved to their jumps. */
  static Program moveOut(Program program, Map<Integer, String> names) {
    if (names.isEmpty()) {
      return program;
    }
    Endings endings = new Endings(program, names);
    List<Routine> all =
        new ArrayList<>(
            program.routines().stream()
                .map(routine -> routine.withBody(endings.rewrite(routine.body())))
                .toList());
    all.addAll(endings.methods);
    return program.withRoutines(all);
  }

  private Stmt rewrite(Stmt code) {
    if (code instanceof Stmt.Let let
        && names.containsKey(let.local().owner())
        && let.body().parts().get(0) instanceof Stmt.If runs
        && runs.test().equals(Expr.binary(Expr.ref(let.local()), "==", RUNNING))) {
      List<Stmt> parts = let.body().parts();
      Stmt call = call(let.local(), Statements.seq(parts.subList(1, parts.size())));
      if (call != null) {
        return new Stmt.Let(let.local(), let.value(), Statements.seq(rewrite(runs), call));
      }
    }
    return code.map(this::rewrite);
  }

  /** Nothing, if the code goes on to tick another node, or has two ways out that mean the same. */
  private @Nullable Stmt call(Local status, Stmt ending) {
    if (Flow.of(ending).completes() || !ending.all(Expr.Call.class).allMatch(this::isRare)) {
      return null;
    }
    Map<Expr, Stmt> cases = new LinkedHashMap<>();
    Map<Stmt, Stmt> returns = new HashMap<>();
    for (Stmt.Jump jump : Flow.of(ending).waysOut()) {
      Outcome outcome = jump instanceof Stmt.Break exit ? exit.label().outcome() : null;
      Expr result =
          jump instanceof Stmt.Return exit
              ? exit.value()
              : outcome == null ? RUNNING : Inherited.result(outcome);
      if (cases.put(result, jump) != null) {
        return null;
      }
      returns.put(jump, new Stmt.Return(result));
    }
    Routine method =
        Routine.of(
            Objects.requireNonNull(names.get(status.owner())),
            Routine.Use.CHANGE,
            Library.STATUS,
            replace(ending, returns),
            status);
    methods.add(method);
    return new Stmt.Dispatch(
        new Local(status.name(), status.type()), method.invoke(Expr.ref(status)), cases);
  }

  private boolean isRare(Expr.Call call) {
    Routine callee = calls.calledBy(call);
    return callee == null
        ? new Expr.TypeRef(Library.FAULTS).equals(call.target())
        : callee.isRare();
  }

  private static Stmt replace(Stmt code, Map<Stmt, Stmt> jumps) {
    return code instanceof Stmt.Jump
        ? jumps.getOrDefault(code, code)
        : code.map(inner -> replace(inner, jumps));
  }
}

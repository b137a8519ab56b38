package dev.espalier.compiler.internal.pack;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Flow;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Program;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes each dispatch as the fewest tests that will do. */
final class Dispatches {
  private static final Expr SKIPPED = Inherited.result(Outcome.SKIPPED);

  /** Both a skip and a stop are null. Where a method can skip, a flag tells them apart. */
  private final boolean skips;

  private Dispatches(boolean skips) {
    this.skips = skips;
  }

  static Program resolve(Program program) {
    Dispatches dispatches =
        new Dispatches(program.symbols().contains(((Expr.Ref) SKIPPED).symbol()));
    Stream<Routine> resolved =
        program.routines().stream()
            .map(routine -> routine.withBody(dispatches.resolve(routine.body())));
    return program.withRoutines(resolved.map(Dispatches::withoutSureResult).toList());
  }

  /** A start that can be neither refused nor stopped returns nothing. */
  private static Routine withoutSureResult(Routine routine) {
    if (routine.use() != Routine.Use.CHANGE || routine.name().startsWith(Inherited.RESUME)) {
      return routine;
    }
    Stmt.Jump started = new Stmt.Return(Inherited.result(Outcome.RUNNING));
    Flow flow = Flow.of(routine.body());
    if (!flow.waysOut().equals(List.of(started))
        || flow.uses(started) > 1
        || !routine.body().parts().contains(started)) {
      return routine;
    }
    List<Stmt> parts = routine.body().parts();
    return new Routine(
        routine.name(),
        TypeName.VOID,
        routine.parameters(),
        Statements.seq(parts.subList(0, parts.size() - 1)),
        routine.use(),
        null);
  }

  private Stmt resolve(Stmt code) {
    if (code instanceof Stmt.Dispatch dispatch) {
      return resolve(dispatch);
    } else if (skips && code instanceof Stmt.Return exit && isNull(exit.value())) {
      return new Stmt.Return(Expr.call(null, exit.value().equals(SKIPPED) ? "skip" : "stop"));
    }
    return code.map(this::resolve);
  }

  private Stmt resolve(Stmt.Dispatch dispatch) {
    Expr result = dispatch.result();
    boolean isVariable = result instanceof Expr.Ref;
    Expr status = isVariable ? result : Expr.ref(dispatch.local());
    Stmt passOn = new Stmt.Return(status);
    List<Stmt> codes = new ArrayList<>();
    List<List<Expr>> keys = new ArrayList<>();
    boolean passesSeveral =
        dispatch.cases().entrySet().stream()
                .filter(
                    each ->
                        each.getValue().equals(new Stmt.Return(each.getKey()))
                            || each.getValue().equals(passOn))
                .count()
            > 1;
    dispatch
        .cases()
        .forEach(
            (key, code) -> {
              Stmt resolved =
                  passesSeveral && code.equals(new Stmt.Return(key)) ? passOn : resolve(code);
              if (!codes.contains(resolved)) {
                codes.add(resolved);
                keys.add(new ArrayList<>());
              }
              keys.get(codes.indexOf(resolved)).add(key);
            });
    if (codes.size() == 1) {
      return codes.get(0).equals(passOn)
          ? new Stmt.Return(result)
          : Statements.seq(isVariable ? Statements.NOTHING : Statements.run(result), codes.get(0));
    }
    // The case that the most results share needs no test. Of equals that is the last, so
    // a null that no test takes is never mistaken for RUNNING.
    int most = 0;
    for (int i = 1; i < keys.size(); i++) {
      most = keys.get(i).size() >= keys.get(most).size() ? i : most;
    }
    Stmt last = codes.remove(most);
    keys.remove(most);
    if (keys.size() == 1
        && keys.get(0).size() == 1
        && !codes.get(0).symbols().contains(dispatch.local())
        && !last.symbols().contains(dispatch.local())) {
      return Statements.seq(Statements.when(is(result, keys.get(0).get(0)), codes.get(0)), last);
    }
    List<Stmt> tests = new ArrayList<>();
    for (int i = 0; i < codes.size(); i++) {
      Expr any =
          keys.get(i).stream()
              .map(key -> is(status, key))
              .reduce((left, right) -> Expr.binary(left, "||", right))
              .orElseThrow();
      tests.add(Statements.when(any, codes.get(i)));
    }
    Stmt body = Statements.seq(Statements.seq(tests), last);
    return isVariable ? body : new Stmt.Let(dispatch.local(), result, body);
  }

  private Expr is(Expr status, Expr key) {
    return skips && isNull(key)
        ? Expr.call(null, key.equals(SKIPPED) ? "isSkip" : "isStop", status)
        : Expr.binary(status, "==", key);
  }

  private static boolean isNull(Expr result) {
    return result.equals(SKIPPED) || result.equals(Inherited.STOPPED);
  }
}

package dev.espalier.compiler.internal.pack;

import dev.espalier.compiler.internal.ir.Program;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.model.Expr;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Who calls whom among the methods of a program. */
final class CallMap {
  private final Map<String, Routine> routines = new LinkedHashMap<>();
  private final Map<String, List<Routine>> callers = new HashMap<>();

  CallMap(Program program) {
    Map<String, Routine> all = new HashMap<>();
    program.routines().forEach(routine -> all.put(routine.name(), routine));
    visit(Objects.requireNonNull(all.get(program.root())), all);
    program.routines().stream().filter(Routine::overrides).forEach(routine -> visit(routine, all));
  }

  private void visit(Routine routine, Map<String, Routine> all) {
    if (routines.putIfAbsent(routine.name(), routine) != null) {
      return;
    }
    List<Routine> callees = new ArrayList<>();
    routine
        .code()
        .walk(
            statement -> {},
            expr -> {
              if (expr instanceof Expr.Call call
                  && call.target() == null
                  && all.containsKey(call.method())) {
                callers.computeIfAbsent(call.method(), name -> new ArrayList<>()).add(routine);
                callees.add(all.get(call.method()));
              }
            });
    callees.forEach(callee -> visit(callee, all));
  }

  /** Those that can be called, each before the first that it calls. */
  Collection<Routine> reachable() {
    return routines.values();
  }

  /** The method that an expression calls, if it is one of the program's. */
  @Nullable Routine calledBy(@Nullable Expr expr) {
    return expr instanceof Expr.Call call && call.target() == null
        ? routines.get(call.method())
        : null;
  }

  /** One for each call. */
  List<Routine> callersOf(Routine routine) {
    return callers.getOrDefault(routine.name(), List.of());
  }
}

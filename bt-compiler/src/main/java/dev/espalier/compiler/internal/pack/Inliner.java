package dev.espalier.compiler.internal.pack;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Program;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The lowering gives every halt a method, since it cannot yet know what that will hold. This writes
 * in place those that turn out to be a store or two, and those with one caller that is itself out
 * of line.
 */
final class Inliner {
  private static final int MAX_STORES = 2;

  private final CallMap calls;
  private final Map<String, Routine> done = new HashMap<>();
  private final Set<String> begun = new HashSet<>();

  private Inliner(Program program) {
    calls = new CallMap(program);
  }

  static Program inline(Program program) {
    Inliner inliner = new Inliner(program);
    return program.withRoutines(inliner.calls.reachable().stream().map(inliner::inlined).toList());
  }

  private Routine inlined(Routine routine) {
    if (begun.add(routine.name())) {
      done.put(routine.name(), routine.withBody(inline(routine.body(), routine)));
    }
    // The catch that a halt ticks may halt in turn, and so lead back to a method that is not done.
    return done.getOrDefault(routine.name(), routine);
  }

  private Stmt inline(Stmt code, Routine caller) {
    Routine callee = code instanceof Stmt.Run run ? calls.calledBy(run.effect()) : null;
    if (callee != null
        && callee.isRare()
        && callee.returns().equals(TypeName.VOID)
        && callee.parameters().isEmpty()) {
      Stmt body = inlined(callee).body();
      boolean isOnlyUse =
          calls.callersOf(callee).size() == 1 && (caller.isRare() || caller.overrides());
      return done.containsKey(callee.name()) && (isOnlyUse || isTrivial(body)) ? body : code;
    }
    Stmt inlined = code.map(inner -> inline(inner, caller));
    return inlined instanceof Stmt.If branch
            && branch.then().parts().stream().allMatch(Stmt.Change.class::isInstance)
            && branch.otherwise().isEmpty()
            && !branch.test().mayHaveEffects()
        ? Statements.NOTHING
        : inlined;
  }

  private static boolean isTrivial(Stmt body) {
    return body.parts().size() <= MAX_STORES
        && body.parts().stream().allMatch(part -> part instanceof Stmt.Run)
        && body.all(Expr.Call.class).count() <= (body.parts().size() == 1 ? 1 : 0)
        && body.all(Expr.Call.class).allMatch(call -> call.target() == null);
  }
}

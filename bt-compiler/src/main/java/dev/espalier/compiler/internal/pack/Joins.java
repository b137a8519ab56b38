package dev.espalier.compiler.internal.pack;

import dev.espalier.compiler.internal.ir.Flow;
import dev.espalier.compiler.internal.ir.Label;
import dev.espalier.compiler.internal.ir.Program;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Symbol;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Moves each handler to its jumps if that copies next to nothing; others stay behind a block. */
final class Joins {
  private final Map<Label, Integer> uses = new HashMap<>();
  private final Set<Label> moved = new HashSet<>();
  private final Map<Label, Stmt> handlers = new HashMap<>();

  private Joins() {}

  static Program resolve(Program program) {
    return program.withRoutines(
        program.routines().stream()
            .map(routine -> routine.withBody(resolve(routine.body())))
            .toList());
  }

  private static Stmt resolve(Stmt code) {
    Joins joins = new Joins();
    Stmt live = Flow.of(code).live();
    joins.count(live, 1);
    return Flow.of(thread(joins.rewrite(live), null, new HashMap<>())).live();
  }

  /** Counts jumps as they will be after the moves, for code that is written this many times. */
  private void count(Stmt code, int copies) {
    if (code instanceof Stmt.Break jump) {
      uses.merge(jump.label(), copies, Integer::sum);
    } else if (code instanceof Stmt.Join join) {
      count(join.body(), copies);
      int jumps = uses.getOrDefault(join.label(), 0);
      boolean moves =
          jumps <= 1
              || join.handler() instanceof Stmt.Jump
              || (jumps <= 3 && isShort(join.handler()));
      if (moves) {
        moved.add(join.label());
      }
      count(join.handler(), moves ? jumps : 1);
    } else {
      for (Stmt inner : code.inner()) {
        count(inner, copies);
      }
    }
  }

  /**
   * Has a break to a jump take that jump, and drops a break that is the last of its block.
   *
   * @param next the plain jump that follows the code, if any
   */
  private static Stmt thread(Stmt code, @Nullable Stmt next, Map<Label, Stmt> onward) {
    if (code instanceof Stmt.Break jump) {
      return onward.getOrDefault(jump.label(), jump);
    } else if (code instanceof Stmt.Block block) {
      if (next != null) {
        onward.put(block.label(), next);
      }
      List<Stmt> body = thread(block.body(), next, onward).parts();
      boolean endsInBreak =
          !body.isEmpty() && body.get(body.size() - 1).equals(new Stmt.Break(block.label()));
      return new Stmt.Block(
          block.label(), Statements.seq(endsInBreak ? body.subList(0, body.size() - 1) : body));
    } else if (code instanceof Stmt.Seq) {
      Stmt[] parts = code.parts().toArray(Stmt[]::new);
      Stmt following = next;
      for (int i = parts.length - 1; i >= 0; i--) {
        parts[i] = thread(parts[i], following, onward);
        boolean isPlain =
            parts[i] instanceof Stmt.Break
                || parts[i] instanceof Stmt.Continue
                || (parts[i] instanceof Stmt.Return exit
                    && exit.value() instanceof Expr.Ref ref
                    && ref.symbol() instanceof Symbol.Name);
        following = isPlain ? parts[i] : parts[i] instanceof Stmt.Comment ? following : null;
      }
      return Statements.seq(List.of(parts));
    }
    return code.map(
        inner ->
            thread(
                inner, code instanceof Stmt.If || code instanceof Stmt.Let ? next : null, onward));
  }

  private static boolean isShort(Stmt handler) {
    List<Stmt> parts = handler.parts();
    return parts.size() == 2
        && parts.get(0) instanceof Stmt.Run
        && parts.get(1) instanceof Stmt.Jump;
  }

  private Stmt rewrite(Stmt code) {
    if (code instanceof Stmt.Break jump) {
      return handlers.getOrDefault(jump.label(), jump);
    } else if (code instanceof Stmt.Join join) {
      Stmt handler = rewrite(join.handler());
      if (moved.contains(join.label())) {
        handlers.put(join.label(), handler);
        return rewrite(join.body());
      }
      return Statements.seq(new Stmt.Block(join.label(), rewrite(join.body())), handler);
    }
    return code.map(this::rewrite);
  }
}

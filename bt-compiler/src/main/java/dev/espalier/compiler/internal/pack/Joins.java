package dev.espalier.compiler.internal.pack;

import dev.espalier.compiler.internal.ir.Flow;
import dev.espalier.compiler.internal.ir.Label;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Moves each handler to its jumps if that copies next to nothing; others stay behind a block. */
final class Joins {
  private final Map<Label, Integer> uses = new HashMap<>();
  private final Set<Label> moved = new HashSet<>();
  private final Map<Label, Stmt> handlers = new HashMap<>();

  private Joins() {}

  static Stmt resolve(Stmt code) {
    Joins joins = new Joins();
    Stmt live = Flow.of(code).live();
    joins.count(live, 1);
    return joins.rewrite(live);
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

package dev.espalier.compiler.internal.ir;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the code that can be reached, by Java's own rules, which forbid all other code. */
public final class Flow {
  private final Map<Stmt.Jump, Integer> jumps = new LinkedHashMap<>();
  private final Set<Stmt.Jump> inner = new HashSet<>();
  private final Stmt live;
  private boolean reachable = true;

  private Flow(Stmt code) {
    live = prune(code);
  }

  public static Flow of(Stmt code) {
    return new Flow(code);
  }

  /** The code without its dead parts and unused labels. */
  public Stmt live() {
    return live;
  }

  /** Whether the code can run off its end. */
  public boolean completes() {
    return reachable;
  }

  /** The jumps that can be reached, in the order of their first use. */
  public Set<Stmt.Jump> jumps() {
    return Collections.unmodifiableSet(jumps.keySet());
  }

  /** Those of the jumps that leave the code, other than by a throw. */
  public List<Stmt.Jump> waysOut() {
    return jumps.keySet().stream()
        .filter(jump -> !(jump instanceof Stmt.Throw) && !inner.contains(jump))
        .toList();
  }

  /** How often the jump is written in live code. */
  public int uses(Stmt.Jump jump) {
    return jumps.getOrDefault(jump, 0);
  }

  private Stmt prune(Stmt code) {
    if (!reachable) {
      return NOTHING;
    } else if (code instanceof Stmt.Jump jump) {
      jumps.merge(jump, 1, Integer::sum);
      reachable = false;
      return jump;
    } else if (code instanceof Stmt.If branch) {
      Stmt then = prune(branch.then());
      boolean thenCompletes = reachable;
      Stmt otherwise = enter(branch.otherwise());
      reachable |= thenCompletes;
      return new Stmt.If(branch.test(), then, otherwise);
    } else if (code instanceof Stmt.Block block) {
      Stmt body = prune(block.body());
      if (!jumps.containsKey(new Stmt.Break(block.label()))) {
        return body;
      }
      reachable = true;
      inner.add(new Stmt.Break(block.label()));
      return new Stmt.Block(block.label(), body);
    } else if (code instanceof Stmt.Loop loop) {
      Stmt body = prune(loop.body());
      boolean repeats = reachable || jumps.containsKey(new Stmt.Continue(loop.label()));
      reachable = false;
      inner.add(new Stmt.Continue(loop.label()));
      return repeats ? new Stmt.Loop(loop.label(), body) : body;
    } else if (code instanceof Stmt.Join join) {
      Stmt body = prune(join.body());
      return jumps.containsKey(new Stmt.Break(join.label()))
          ? new Stmt.Join(join.label(), body, enter(join.handler()))
          : body;
    }
    return code.map(
        code instanceof Stmt.Switch || code instanceof Stmt.Dispatch ? this::enter : this::prune);
  }

  private Stmt enter(Stmt code) {
    reachable = true;
    return prune(code);
  }
}

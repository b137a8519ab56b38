package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.clear;
import static dev.espalier.compiler.internal.ir.Statements.isSet;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Halts subtrees, in whatever state a throw may have left them. A halt follows the cursors, so it
 * costs the depth of a tree and not its size. Each clean-up is struck off before it runs, so after
 * a throw the next halt carries on behind it.
 */
public final class Halts {
  private final Lowering lowering;
  private final Map<Occurrence, Stmt> calls = new HashMap<>();

  Halts(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Halts a subtree that is no member of its parent's region. */
  public Stmt of(Occurrence at) {
    if (isStateless(at)) {
      return NOTHING;
    }
    ProgramBuilder program = lowering.program;
    return calls.computeIfAbsent(
        at,
        key -> program.later(program.names.method("halt", at), Routine.Use.HALT, () -> write(at)));
  }

  /** The same once all nodes have been lowered, when what nothing else halts needs no method. */
  Stmt inPlace(Occurrence at) {
    return isStateless(at) ? NOTHING : calls.containsKey(at) ? of(at) : write(at);
  }

  /** Runs the clean-ups that hang on a node's own flags, and clears its slots. */
  Stmt own(Occurrence at) {
    List<Stmt> cleanUps = new ArrayList<>();
    List<Stmt> clears = new ArrayList<>();
    for (Slot slot : lowering.program.activation(at)) {
      Stmt cleanUp = lowering.program.cleanUp(slot);
      if (cleanUp == null) {
        clears.add(clear(slot));
      } else {
        cleanUps.add(when(isSet(slot), clear(slot), lowering.tracing.blaming(at, cleanUp)));
      }
    }
    return seq(seq(cleanUps), seq(clears));
  }

  private Stmt write(Occurrence at) {
    Region region = lowering.regions.of(at);
    Stmt children =
        region == null || at.is(Role.CUSTOM)
            ? seq(at.children().stream().map(this::inPlace).toList())
            : NOTHING;
    return seq(
        children, region == null ? own(at) : region.halts.inAnyState(), lowering.tracing.halt(at));
  }

  private static boolean isStateless(Occurrence at) {
    return at.children().isEmpty() && !at.can(RUNNING);
  }
}

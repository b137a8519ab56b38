package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.CHECKPOINT;
import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.put;
import static dev.espalier.compiler.internal.ir.Statements.run;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.model.Expr.call;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Lowered;
import dev.espalier.compiler.internal.ir.Piece.Lifetime;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.TreeModel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Adds the marks of a traced tree to the code that the rules give, and nothing to any other tree.
 * The marks call {@code TracedTree}, and never decide where the code goes.
 */
final class Tracing {
  private final boolean on;
  private final ProgramBuilder program;
  private final Set<Slot> flags = new HashSet<>();

  Tracing(TreeModel tree, ProgramBuilder program) {
    on = tree.target().traced();
    this.program = program;
  }

  /** The code of a node, which the rule writes for the exits that it is given. */
  Stmt around(Occurrence at, Exits exits, Function<Exits, Stmt> rule) {
    if (!on) {
      return rule.apply(exits);
    }
    Exits marked = new Exits(program.names.stem(at));
    Stmt code = rule.apply(marked);
    // The flag comes after the rule's own, so a halt is reported once the hooks have run.
    Slot waiting = at.can(RUNNING) ? flag(at) : null;
    return seq(
        // A test that a requested halt keeps from being called has not started.
        at.is(Role.CONDITION) ? CHECKPOINT : NOTHING,
        mark(handsOver(at) ? "traceResume" : "traceEnter", at),
        marked.handle(
            code,
            outcome ->
                seq(
                    waiting == null ? NOTHING : put(waiting.at(outcome == RUNNING ? 1 : 0)),
                    run(call(null, "traceExit", literal(at.number()), Inherited.result(outcome))),
                    exits.to(outcome))));
  }

  /** Comes when an action starts, after its handover. */
  Stmt start(Occurrence action) {
    return on ? mark("traceEnter", action) : NOTHING;
  }

  /** The same, with each clean-up taking the blame for what it throws. */
  Lowered blaming(Lowered lowered) {
    if (!on) {
      return lowered;
    }
    Map<Slot, Stmt> cleanUps = new HashMap<>();
    lowered.cleanUps().forEach((flag, cleanUp) -> cleanUps.put(flag, blaming(flag, cleanUp)));
    return new Lowered(lowered.program(), lowered.schema(), cleanUps, lowered.handles());
  }

  private Stmt blaming(Slot flag, Stmt cleanUp) {
    if (flags.contains(flag)) {
      return cleanUp;
    }
    Expr owner = literal(flag.owner());
    Local blamed = new Local("blamed", TypeName.INT);
    return new Stmt.Let(
        blamed,
        call(null, "traceCleanUp", owner),
        seq(cleanUp, run(call(null, "traceCleanUpEnd", owner, ref(blamed)))));
  }

  private Slot flag(Occurrence at) {
    Slot flag = program.slot(at, "traced", 1, Lifetime.ACTIVATION);
    flags.add(flag);
    program.onHalt(flag, mark("traceHalt", at));
    return flag;
  }

  /** Whether the node's rule asks {@link Takeovers#beforeStart}, which marks the start. */
  private static boolean handsOver(Occurrence at) {
    return at.node().acts() && !at.is(Role.END_ACTION);
  }

  private static Stmt mark(String method, Occurrence at) {
    return run(call(null, method, literal(at.number())));
  }
}

package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.CHECKPOINT;
import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.run;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.model.Expr.call;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.TreeModel;
import java.util.function.Function;

/**
 * Adds the marks of a traced tree to the code that the rules give, and nothing to any other tree.
 * The marks call {@code TracedTree}, and never decide where the code goes.
 */
final class Tracing {
  private final boolean on;
  private final ProgramBuilder program;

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
    return seq(
        // A test that a requested halt keeps from being called has not started.
        at.is(Role.CONDITION) ? CHECKPOINT : NOTHING,
        mark(handsOver(at) ? "traceResume" : "traceEnter", at),
        marked.handle(code, outcome -> seq(exit(at, outcome), exits.to(outcome))));
  }

  /** Comes when an action starts, after its handover. */
  Stmt start(Occurrence action) {
    return on ? mark("traceStart", action) : NOTHING;
  }

  /** Comes after the clean-ups of a node that is halted. */
  Stmt halt(Occurrence at) {
    return on && at.can(RUNNING) ? mark("traceHalt", at) : NOTHING;
  }

  /** A clean-up in a halt, with its node taking the blame for what it throws. */
  Stmt blaming(Occurrence at, Stmt cleanUp) {
    if (!on) {
      return cleanUp;
    }
    Expr node = literal(at.number());
    Local blamed = new Local(program.names.field(at, "blamed"), TypeName.INT);
    return new Stmt.Let(
        blamed,
        call(null, "traceCleanUp", node),
        seq(cleanUp, run(call(null, "traceCleanUpEnd", node, ref(blamed)))));
  }

  private static Stmt exit(Occurrence at, Outcome outcome) {
    Expr status = outcome == SKIPPED ? literal(null) : Inherited.result(outcome);
    return run(
        call(null, at.can(RUNNING) ? "traceExit" : "traceAnswer", literal(at.number()), status));
  }

  /** Whether the node's rule asks {@link Takeovers#beforeStart}, which marks the start. */
  private static boolean handsOver(Occurrence at) {
    return at.node().acts() && !at.is(Role.END_ACTION);
  }

  private static Stmt mark(String method, Occurrence at) {
    return run(call(null, method, literal(at.number())));
  }
}

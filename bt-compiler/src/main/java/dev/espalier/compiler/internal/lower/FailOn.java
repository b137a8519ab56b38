package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.isClear;
import static dev.espalier.compiler.internal.ir.Statements.put;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.model.Expr.call;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Flow;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Occurrence;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rule of failOn, whose child is a method of its own, so that a throw can be caught there. */
final class FailOn {
  private FailOn() {}

  static Stmt lower(NodeLowering site) {
    Lowering lowering = site.lowering;
    ProgramBuilder program = lowering.program;
    Occurrence child = site.at.child(0);
    int handle = lowering.handle(site);

    Expr caught =
        call(
            null,
            "caught",
            Inherited.THROWN,
            isClear(reachesOut(site.at, program)),
            site.detail(Detail.Caught.class).type(),
            literal(handle),
            literal(site.at.number()));
    Routine attempt =
        program.add(
            new Routine(
                program.names.method("try", site.at),
                TypeName.INT,
                List.of(),
                new Stmt.Return(lowering.methodOf(child).invoke()),
                false,
                new Stmt.Return(caught)));
    Set<Stmt.Jump> returns = new HashSet<>(Flow.of(lowering.methodOf(child).body()).jumps());
    returns.add(new Stmt.Return(Inherited.result(FAILURE)));
    return lowering.dispatch(child, attempt.invoke(), returns, site::exit);
  }

  /** The failOn nodes above one node and below another. */
  static List<Occurrence> between(Occurrence inner, Occurrence outer) {
    return inner
        .ancestors()
        .takeWhile(at -> !at.equals(outer))
        .filter(at -> at.kind() == Kind.FAIL_ON)
        .toList();
  }

  /**
   * The code by which an action halts other children of a reactive node. What their hooks throw
   * passes the failOn nodes on the way, but does not come from below them.
   */
  static Stmt beyond(Occurrence action, Occurrence reactive, Stmt halt, ProgramBuilder program) {
    List<Slot> flags =
        between(action, reactive).stream().map(at -> reachesOut(at, program)).toList();
    return seq(
        put(flags.stream().map(flag -> flag.at(1)).toList()),
        halt,
        put(flags.stream().map(flag -> flag.at(0)).toList()));
  }

  private static Slot reachesOut(Occurrence failOn, ProgramBuilder program) {
    return program.flag(failOn, "haltsOthers");
  }
}

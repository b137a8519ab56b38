package dev.espalier.processor.lower;

import static dev.espalier.processor.ir.Statements.isClear;
import static dev.espalier.processor.ir.Statements.put;
import static dev.espalier.processor.ir.Statements.seq;
import static dev.espalier.processor.model.Expr.call;
import static dev.espalier.processor.model.Expr.literal;
import static dev.espalier.processor.model.Outcome.FAILURE;

import com.palantir.javapoet.TypeName;
import dev.espalier.processor.ir.Flow;
import dev.espalier.processor.ir.Inherited;
import dev.espalier.processor.ir.Routine;
import dev.espalier.processor.ir.Slot;
import dev.espalier.processor.ir.Stmt;
import dev.espalier.processor.model.Detail;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Kind;
import dev.espalier.processor.model.Occurrence;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rule of failOn, whose child is a method of its own, so that a throw can be caught there. */
final class FailOn {
  private FailOn() {}

  static Stmt lower(Site site) {
    Lowering lowering = site.lowering;
    Inventory inventory = lowering.inventory;
    Occurrence child = site.at.child(0);
    int handle = lowering.handle(site);

    Expr caught =
        call(
            null,
            "caught",
            Inherited.THROWN,
            isClear(reachesOut(site.at, inventory)),
            site.detail(Detail.Caught.class).type(),
            literal(handle),
            literal(site.at.number()));
    Routine attempt =
        inventory.add(
            new Routine(
                inventory.names.method("try", site.at),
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
  static Stmt beyond(Occurrence action, Occurrence reactive, Stmt halt, Inventory inventory) {
    List<Slot> flags =
        between(action, reactive).stream().map(at -> reachesOut(at, inventory)).toList();
    return seq(
        put(flags.stream().map(flag -> flag.at(1)).toList()),
        halt,
        put(flags.stream().map(flag -> flag.at(0)).toList()));
  }

  private static Slot reachesOut(Occurrence failOn, Inventory inventory) {
    return inventory.flag(failOn, "haltsOthers");
  }
}

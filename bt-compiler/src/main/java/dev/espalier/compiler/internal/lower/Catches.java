package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.seq;

import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Occurrence;
import java.util.List;

/** Keeps a node that catches throws from catching those of a branch outside it. */
public final class Catches {
  private Catches() {}

  /** The nodes that catch throws, above one node and below another. */
  static List<Occurrence> between(Occurrence inner, Occurrence outer) {
    return inner
        .ancestors()
        .takeWhile(at -> !at.equals(outer))
        .filter(at -> at.node().detail() instanceof Detail.Caught)
        .toList();
  }

  /**
   * The code by which an action halts other children of a reactive node. What their hooks throw
   * passes the catching nodes on the way, but does not come from below them.
   */
  static Stmt beyond(Occurrence action, Occurrence reactive, Stmt halt, ProgramBuilder program) {
    List<Slot> flags =
        between(action, reactive).stream().map(at -> reachesOut(at, program)).toList();
    return seq(
        seq(flags.stream().map(Statements::set).toList()),
        halt,
        seq(flags.stream().map(Statements::clear).toList()));
  }

  public static Slot reachesOut(Occurrence catcher, ProgramBuilder program) {
    return program.flag(catcher, "haltsOthers");
  }
}

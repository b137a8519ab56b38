package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.isSet;
import static dev.espalier.compiler.internal.ir.Statements.put;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;

import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.function.Function;

/** Notes whether all children, ticked in order, were skipped. It is free unless they all can be. */
final class Skips {
  private final NodeLowering site;
  private final boolean possible;

  /** For the first {@code count} children. */
  Skips(NodeLowering site, int count) {
    this.site = site;
    possible = site.at.children().subList(0, count).stream().allMatch(child -> child.can(SKIPPED));
  }

  /** For a child that is passed over with this outcome. */
  Stmt note(int child, Outcome outcome) {
    if (!possible || (outcome == SKIPPED && child > 0)) {
      return NOTHING;
    }
    return put(site.flag("allSkipped"), outcome == SKIPPED ? 1 : 0);
  }

  /** Ends the node past its last child. */
  Stmt end(Outcome otherwise, Function<Outcome, Stmt> ending) {
    return seq(
        possible ? when(isSet(site.flag("allSkipped")), ending.apply(SKIPPED)) : NOTHING,
        ending.apply(otherwise));
  }
}

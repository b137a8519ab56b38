package dev.espalier.processor.lower;

import static dev.espalier.processor.ir.Statements.NOTHING;
import static dev.espalier.processor.ir.Statements.isSet;
import static dev.espalier.processor.ir.Statements.put;
import static dev.espalier.processor.ir.Statements.seq;
import static dev.espalier.processor.ir.Statements.when;
import static dev.espalier.processor.model.Outcome.SKIPPED;

import dev.espalier.processor.ir.Stmt;
import dev.espalier.processor.model.Outcome;
import java.util.function.Function;

/**
 * Notes whether all children, ticked in order from the first, were skipped. It costs nothing unless
 * they all can be.
 */
final class Skips {
  private final Site site;
  private final boolean possible;

  /** For the first {@code count} children. */
  Skips(Site site, int count) {
    this.site = site;
    possible = site.at.children().subList(0, count).stream().allMatch(child -> child.can(SKIPPED));
  }

  /** For a child that is passed over with this outcome. */
  Stmt note(int child, Outcome outcome) {
    if (!possible || (outcome == SKIPPED && child > 0)) {
      return NOTHING;
    }
    return put(site.flag("allSkipped").at(outcome == SKIPPED ? 1 : 0));
  }

  /** Ends the node past its last child. */
  Stmt end(Outcome otherwise, Function<Outcome, Stmt> ending) {
    return seq(
        possible ? when(isSet(site.flag("allSkipped")), ending.apply(SKIPPED)) : NOTHING,
        ending.apply(otherwise));
  }
}

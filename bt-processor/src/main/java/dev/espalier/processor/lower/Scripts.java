package dev.espalier.processor.lower;

import static dev.espalier.processor.ir.Statements.NOTHING;
import static dev.espalier.processor.ir.Statements.seq;
import static dev.espalier.processor.ir.Statements.set;
import static dev.espalier.processor.model.Outcome.RUNNING;

import com.palantir.javapoet.TypeName;
import dev.espalier.processor.ir.Slot;
import dev.espalier.processor.ir.Statements;
import dev.espalier.processor.ir.Stmt;
import dev.espalier.processor.model.Detail;
import dev.espalier.processor.model.Outcome;

/**
 * The effects of XML's scripts. They write keys and move nothing, so they take no part in handover.
 */
final class Scripts {
  private Scripts() {}

  /** A constant result, after the node's script if it has one. */
  static Stmt constant(Site site, Outcome outcome) {
    return site.at.node().detail() instanceof Detail.Effects
        ? seq(Statements.CHECKPOINT, effects(site), site.exit(outcome))
        : site.exit(outcome);
  }

  static Stmt onHalt(Site site) {
    if (!site.childCan(0, RUNNING)) {
      return site.tick(0, site::exit);
    }
    Slot running = site.flag("running");
    site.lowering.inventory.onHalt(running, effects(site));
    return site.tick(
        0, outcome -> seq(outcome == RUNNING ? set(running) : NOTHING, site.finish(outcome)));
  }

  private static Stmt effects(Site site) {
    return seq(
        site.detail(Detail.Effects.class).steps().stream()
            .map(step -> site.user(step, TypeName.VOID))
            .map(Statements::run)
            .toList());
  }
}

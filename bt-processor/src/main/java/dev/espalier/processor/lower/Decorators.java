package dev.espalier.processor.lower;

import static dev.espalier.processor.ir.Statements.NOTHING;
import static dev.espalier.processor.ir.Statements.clear;
import static dev.espalier.processor.ir.Statements.isClear;
import static dev.espalier.processor.ir.Statements.isSet;
import static dev.espalier.processor.ir.Statements.seq;
import static dev.espalier.processor.ir.Statements.set;
import static dev.espalier.processor.ir.Statements.when;
import static dev.espalier.processor.model.Outcome.FAILURE;
import static dev.espalier.processor.model.Outcome.SKIPPED;
import static dev.espalier.processor.model.Outcome.SUCCESS;

import dev.espalier.processor.ir.Slot;
import dev.espalier.processor.ir.Statements;
import dev.espalier.processor.ir.Stmt;

/** Decorators that neither loop nor read the clock. */
final class Decorators {
  private Decorators() {}

  static Stmt map(Site site) {
    return site.tick(0, outcome -> site.exit(site.kind().map(outcome)));
  }

  static Stmt runOnce(Site site) {
    Slot spent = site.slot("spent", 1, Slot.Lifetime.KEPT);
    return seq(
        site.at.can(SKIPPED) ? when(isSet(spent), site.exit(SKIPPED)) : NOTHING,
        site.tick(
            0,
            outcome ->
                seq(
                    outcome == SUCCESS || outcome == FAILURE ? set(spent) : NOTHING,
                    site.exit(outcome))));
  }

  static Stmt oneShot(Site site) {
    Slot result = site.slot("result", 2, Slot.Lifetime.KEPT);
    return site.remembering(0, result, outcome -> Site.note(result, outcome), site::exit);
  }

  static Stmt onEnd(Site site) {
    Stmt action = InstantLeaves.cleanUp(site);
    Slot armed = site.flag("armed");
    site.lowering.inventory.onHalt(armed, action);
    return seq(
        arm(armed),
        site.tick(
            0,
            outcome ->
                site.endWith(
                    "Ends", outcome, () -> seq(Statements.CHECKPOINT, clear(armed), action))));
  }

  /**
   * Makes a clean-up due, unless a halt was requested before the node began: then there is nothing
   * to clean up.
   */
  static Stmt arm(Slot armed) {
    return when(isClear(armed), Statements.CHECKPOINT, set(armed));
  }

  static Stmt until(Site site) {
    return seq(
        site.tick(0, outcome -> outcome == SUCCESS ? site.interrupt(SUCCESS) : NOTHING),
        site.tick(1, site::exit));
  }
}

package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.clear;
import static dev.espalier.compiler.internal.ir.Statements.isClear;
import static dev.espalier.compiler.internal.ir.Statements.isSet;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.set;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;

/** Decorators that neither loop nor read the clock. */
final class Decorators {
  private Decorators() {}

  static Stmt map(NodeLowering site) {
    return site.tick(0, outcome -> site.exit(site.kind().map(outcome)));
  }

  static Stmt runOnce(NodeLowering site) {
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

  static Stmt oneShot(NodeLowering site) {
    Slot result = site.slot("result", 2, Slot.Lifetime.KEPT);
    return site.remembering(0, result, outcome -> NodeLowering.note(result, outcome), site::exit);
  }

  static Stmt onEnd(NodeLowering site) {
    Stmt action = InstantLeaves.cleanUp(site);
    Slot armed = site.flag("armed");
    site.lowering.program.onHalt(armed, action);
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

  static Stmt until(NodeLowering site) {
    return seq(
        site.tick(0, outcome -> outcome == SUCCESS ? site.interrupt(SUCCESS) : NOTHING),
        site.tick(1, site::exit));
  }
}

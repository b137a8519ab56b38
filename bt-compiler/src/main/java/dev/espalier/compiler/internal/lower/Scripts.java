package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.set;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Outcome;

/**
 * The effects of XML's scripts. They write keys and move nothing, so they take no part in handover.
 */
final class Scripts {
  private Scripts() {}

  /** A constant result, after the node's script if it has one. */
  static Stmt constant(NodeLowering site, Outcome outcome) {
    return site.at.node().detail() instanceof Detail.Effects
        ? seq(Statements.CHECKPOINT, effects(site), site.exit(outcome))
        : site.exit(outcome);
  }

  static Stmt onHalt(NodeLowering site) {
    if (!site.childCan(0, RUNNING)) {
      return site.tick(0, site::exit);
    }
    Slot running = site.flag("running");
    site.lowering.program.onHalt(running, effects(site));
    return site.tick(
        0, outcome -> seq(outcome == RUNNING ? set(running) : NOTHING, site.finish(outcome)));
  }

  private static Stmt effects(NodeLowering site) {
    return seq(
        site.detail(Detail.Effects.class).steps().stream()
            .map(step -> site.user(step, TypeName.VOID))
            .map(Statements::run)
            .toList());
  }
}

package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.clear;
import static dev.espalier.compiler.internal.ir.Statements.isClear;
import static dev.espalier.compiler.internal.ir.Statements.isSet;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.set;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;
import static dev.espalier.compiler.internal.model.XmlForm.cpp;
import static dev.espalier.compiler.internal.model.XmlForm.own;

import dev.espalier.compiler.internal.ir.Piece.Lifetime;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Outcomes;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.XmlForm;
import dev.espalier.compiler.internal.summary.Summary;
import dev.espalier.compiler.internal.summary.SummaryBuilder;
import java.util.List;
import java.util.Objects;

/** Decorators that may answer in their child's place, by what they remember of its earlier runs. */
public enum Gate implements NodeKind {
  COOLDOWN("cooldown", own("Cooldown", "msec"), Parameters.TIME, Start.PROMPT),
  RATE_LIMIT("rateLimit", own("RateLimit", "msec"), Parameters.RATE, Start.LATE),
  THROTTLE("throttle", own("Throttle", "msec"), Parameters.RATE, Start.LATE),
  /** Navigation2's, in a held slot. Its timer lasts as long as the holder's activation. */
  RATE_CONTROLLER("rateController", XmlForm.NONE, Parameters.RATE, Start.LATE),
  RUN_ONCE("runOnce", cpp("RunOnce", "then_skip").whenTrue(), Parameters.NONE, Start.PROMPT),
  ONE_SHOT("oneShot", cpp("RunOnce", "then_skip"), Parameters.NONE, Start.PROMPT);

  private final Traits traits;

  Gate(String word, XmlForm xml, Parameters parameters, Start start) {
    traits =
        Traits.of(word, xml, parameters, Role.NONE)
            .ticking(Shape.BODY, start, Resume.RUNNING_CHILD, Results.OWN, 0);
  }

  @Override
  public Traits traits() {
    return traits;
  }

  @Override
  public Halting halting(Occurrence node, Occurrence child) {
    return Halting.NEVER;
  }

  @Override
  public Outcomes outcomes(Outcomes node) {
    return switch (this) {
      case COOLDOWN -> node.child().addIf(node.any(SUCCESS), FAILURE);
      case RATE_LIMIT, RATE_CONTROLLER -> node.child().add(RUNNING);
      case THROTTLE -> node.child().addIf(node.any(SKIPPED), RUNNING);
      case RUN_ONCE -> node.child().addIf(node.count(SUCCESS, FAILURE) > 0, SKIPPED);
      case ONE_SHOT -> node.child();
    };
  }

  @Override
  public <V> Summary<V> summarize(SummaryBuilder<V> node) {
    List<Outcome> instead =
        switch (this) {
          case COOLDOWN -> List.of(FAILURE);
          case RATE_LIMIT, RATE_CONTROLLER -> List.of(RUNNING);
          case THROTTLE -> List.of(SUCCESS, FAILURE, RUNNING);
          case RUN_ONCE -> List.of(SKIPPED);
          case ONE_SHOT -> List.of(SUCCESS, FAILURE);
        };
    for (Outcome outcome : instead) {
      node.fresh.add(outcome, node.nothing);
      if (instead.contains(RUNNING)) {
        node.resumed.add(outcome, node.nothing);
        node.resumed.add(node.nothing, node.child(0).fresh());
      }
    }
    return node.passThrough();
  }

  @Override
  public Stmt lower(NodeLowering site) {
    return switch (this) {
      case COOLDOWN -> cooldown(site);
      case RATE_LIMIT, THROTTLE -> rateLimit(site);
      case RATE_CONTROLLER -> rateController(site);
      case RUN_ONCE -> runOnce(site);
      case ONE_SHOT -> oneShot(site);
    };
  }

  private static Stmt cooldown(NodeLowering site) {
    if (!site.childCan(0, SUCCESS)) {
      return site.passThrough();
    }
    TimerCode code = new TimerCode(site, Lifetime.KEPT);
    Slot cooling = site.flag("cooling", Lifetime.KEPT);
    return code.gate(
        seq(when(code.within(cooling), site.exit(FAILURE)), clear(cooling), code.readLength),
        outcome -> outcome == SUCCESS ? seq(set(cooling), code.restart()) : NOTHING);
  }

  private Stmt rateLimit(NodeLowering site) {
    TimerCode code = new TimerCode(site, Lifetime.KEPT);
    Slot used = site.flag("used", Lifetime.KEPT);
    if (this == RATE_LIMIT) {
      return code.gate(
          seq(when(code.within(used), site.exit(RUNNING)), set(used), code.restart()),
          outcome -> NOTHING);
    }
    Slot last = site.slot("last", 2, Lifetime.KEPT);
    // A start counts once the child has answered. One that a throw cuts short leaves no result to
    // repeat, and a throttle that never runs could not wait for the next.
    Stmt wait = site.at.can(RUNNING) ? site.exit(RUNNING) : NOTHING;
    Stmt repeat = when(code.within(used), site.recall(0, last, site::exit), wait);
    Stmt admit = seq(repeat, clear(used), clear(last), code.restart());
    return code.gate(admit, outcome -> seq(set(used), NodeLowering.note(last, outcome)));
  }

  private static Stmt rateController(NodeLowering site) {
    Occurrence slot = site.at;
    Occurrence holder = Objects.requireNonNull(slot.parent());
    while (!holder.traits().holds(slot.index())) {
      slot = holder;
      holder = Objects.requireNonNull(slot.parent());
    }
    TimerCode code = new TimerCode(site, Lifetime.KEPT);
    Slot begun = site.lowering.program.flag(holder, site.stem() + "Begun");
    Stmt begin = when(isClear(begun), code.readLength, code.restart(), set(begun));
    Stmt admit = seq(when(code.within(begun), site.exit(RUNNING)), begin);
    return code.gate(admit, outcome -> outcome == SUCCESS ? code.restart() : NOTHING);
  }

  private static Stmt runOnce(NodeLowering site) {
    Slot spent = site.flag("spent", Lifetime.KEPT);
    return seq(
        site.at.can(SKIPPED) ? when(isSet(spent), site.exit(SKIPPED)) : NOTHING,
        site.tick(0, outcome -> seq(outcome.decides() ? set(spent) : NOTHING, site.exit(outcome))));
  }

  private static Stmt oneShot(NodeLowering site) {
    Slot result = site.slot("result", 2, Lifetime.KEPT);
    return site.remembering(0, result, site::exit);
  }
}

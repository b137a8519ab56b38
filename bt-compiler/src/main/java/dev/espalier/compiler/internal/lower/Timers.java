package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.assign;
import static dev.espalier.compiler.internal.ir.Statements.clear;
import static dev.espalier.compiler.internal.ir.Statements.isClear;
import static dev.espalier.compiler.internal.ir.Statements.isSet;
import static dev.espalier.compiler.internal.ir.Statements.put;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.set;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.callStatic;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Nodes that read the clock. */
final class Timers {
  private final NodeLowering site;
  private final Field since;
  private final Expr length;
  private final Stmt readLength;

  private Timers(NodeLowering site) {
    this.site = site;
    since = site.field("since", TypeName.LONG);
    Detail.Span span = site.detail(Detail.Span.class);
    Expr amount = span.amount();
    if (amount == null) {
      length = literal(span.nanos());
      readLength = NOTHING;
    } else {
      Field nanos = site.field("nanos", TypeName.LONG);
      length = ref(nanos);
      readLength =
          assign(
              nanos,
              callStatic(
                  Library.AMOUNTS,
                  "nanos",
                  site.user(amount, TypeName.DOUBLE),
                  literal(span.nanos()),
                  site.name()));
    }
  }

  static Stmt sleep(NodeLowering site) {
    Stmt takeovers = site.lowering.takeovers.beforeStart(site.at);
    if (site.detail(Detail.Span.class).isZero()) {
      return seq(takeovers, site.exit(SUCCESS));
    }
    Timers timer = new Timers(site);
    boolean haltsNothing = takeovers.equals(Statements.CHECKPOINT);
    return seq(
        Statements.CHECKPOINT,
        timer.startOnce(haltsNothing ? NOTHING : takeovers),
        when(timer.elapsed("<"), site.exit(RUNNING)),
        site.finish(SUCCESS));
  }

  static Stmt timeout(NodeLowering site) {
    Detail.Span span = site.detail(Detail.Span.class);
    if (span.isZero() || (span.amount() == null && !site.childCan(0, RUNNING))) {
      return site.tick(0, site::exit);
    }
    Timers timer = new Timers(site);
    Stmt start = timer.startOnce(NOTHING);
    Stmt giveUp = site.interrupt(FAILURE);
    Stmt child = site.tick(0, site::finish);
    List<Expr> ended = new EndedJobs(site.lowering.jobs).decide(site.at.child(0));
    Stmt unlessEnded =
        ended.isEmpty()
            ? giveUp
            : Statements.block(
                site.stem() + "Expired",
                collect ->
                    seq(seq(ended.stream().map(test -> when(test, collect)).toList()), giveUp));
    return seq(start, when(timer.elapsed(">="), unlessEnded), child);
  }

  static Stmt delay(NodeLowering site) {
    if (site.detail(Detail.Span.class).isZero()) {
      return site.tick(0, site::exit);
    }
    Timers timer = new Timers(site);
    return seq(
        timer.startOnce(NOTHING),
        when(timer.elapsed("<"), site.exit(RUNNING)),
        site.tick(0, site::finish));
  }

  static Stmt cooldown(NodeLowering site) {
    if (!site.childCan(0, SUCCESS)) {
      return site.tick(0, site::exit);
    }
    Timers timer = new Timers(site);
    Slot cooling = site.slot("cooling", 1, Slot.Lifetime.KEPT);
    return timer.gate(
        seq(when(timer.within(cooling), site.exit(FAILURE)), clear(cooling), timer.readLength),
        outcome -> outcome == SUCCESS ? seq(set(cooling), timer.restart()) : NOTHING);
  }

  static Stmt rateLimit(NodeLowering site) {
    Timers timer = new Timers(site);
    Slot used = site.slot("used", 1, Slot.Lifetime.KEPT);
    if (site.kind() == Kind.RATE_LIMIT) {
      return timer.gate(
          seq(when(timer.within(used), site.exit(RUNNING)), set(used), timer.restart()),
          outcome -> NOTHING);
    }
    Slot last = site.slot("last", 2, Slot.Lifetime.KEPT);
    // A start counts once the child has answered. One that a throw cuts short leaves no result to
    // repeat, and a throttle that never runs could not wait for the next.
    Stmt wait = site.at.can(RUNNING) ? site.exit(RUNNING) : NOTHING;
    return timer.gate(
        seq(
            when(timer.within(used), site.recall(0, last, site::exit), wait),
            put(used.at(0), last.at(0)),
            timer.restart()),
        outcome -> seq(set(used), NodeLowering.note(last, outcome)));
  }

  static Stmt rateController(NodeLowering site) {
    Occurrence slot = site.at;
    Occurrence holder = Objects.requireNonNull(slot.parent());
    while (!holder.kind().holds(slot.index())) {
      slot = holder;
      holder = Objects.requireNonNull(slot.parent());
    }
    Timers timer = new Timers(site);
    Slot begun = site.lowering.program.slot(holder, "rateBegun", 1, Slot.Lifetime.ACTIVATION);
    return timer.gate(
        seq(
            when(timer.within(begun), site.exit(RUNNING)),
            when(isClear(begun), timer.readLength, timer.restart(), set(begun))),
        outcome -> outcome == SUCCESS ? timer.restart() : NOTHING);
  }

  /**
   * Runs {@code admit} before each start of the child, and {@code note} after each of its ticks.
   */
  private Stmt gate(Stmt admit, Function<Outcome, Stmt> note) {
    return seq(
        site.childCan(0, RUNNING)
            ? when(isClear(site.flag("open")), admit, set(site.flag("open")))
            : admit,
        site.tick(0, outcome -> seq(note.apply(outcome), site.finish(outcome))));
  }

  private Stmt startOnce(Stmt before) {
    Slot started = site.flag("started");
    return when(isClear(started), before, readLength, restart(), set(started));
  }

  private Stmt restart() {
    return assign(since, Inherited.NOW);
  }

  private Expr within(Slot started) {
    return binary(isSet(started), "&&", elapsed("<"));
  }

  /** Compares elapsed time, not a deadline: the clock may be negative or wrap around. */
  private Expr elapsed(String comparison) {
    return binary(binary(Inherited.NOW, "-", ref(since)), comparison, length);
  }
}

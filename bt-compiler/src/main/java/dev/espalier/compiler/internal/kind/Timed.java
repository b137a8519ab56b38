package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.CHECKPOINT;
import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;
import static dev.espalier.compiler.internal.model.XmlForm.cpp;

import dev.espalier.compiler.internal.ir.Piece.Lifetime;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.lower.Region;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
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
import java.util.function.Function;

/** Nodes whose timer runs from their own start. */
public enum Timed implements NodeKind {
  SLEEP("sleep", cpp("Sleep", "msec"), Parameters.TIME, Role.WAIT, Shape.LEAF, Start.PROMPT),
  TIMEOUT(
      "timeout",
      cpp("Timeout", "msec"),
      Parameters.TIME_LIMIT,
      Role.NONE,
      Shape.BODY,
      Start.PROMPT),
  DELAY("delay", cpp("Delay", "delay_msec"), Parameters.TIME, Role.NONE, Shape.BODY, Start.LATE);

  private final Traits traits;

  Timed(String word, XmlForm xml, Parameters parameters, Role role, Shape shape, Start start) {
    traits =
        Traits.of(word, xml, parameters, role)
            .ticking(shape, start, Resume.RUNNING_CHILD, Results.OWN, 0);
  }

  @Override
  public Traits traits() {
    return traits;
  }

  @Override
  public Halting halting(Occurrence node, Occurrence child) {
    return Halting.expectedIf(this == TIMEOUT && !node.node().detail(Detail.Span.class).isZero());
  }

  @Override
  public Outcomes outcomes(Outcomes node) {
    Detail.Span span = node.detail(Detail.Span.class);
    return switch (this) {
      case SLEEP -> node.add(SUCCESS).addIf(!span.isZero(), RUNNING);
      case TIMEOUT ->
          node.child()
              .addIf(span.amount() != null || (!span.isZero() && node.any(RUNNING)), FAILURE);
      case DELAY -> node.child().addIf(!span.isZero(), RUNNING);
    };
  }

  @Override
  public <V> Summary<V> summarize(SummaryBuilder<V> node) {
    node.readsOnce = true;
    return switch (this) {
      case SLEEP -> sleep(node);
      case TIMEOUT -> timeout(node);
      case DELAY -> delay(node);
    };
  }

  @Override
  public Stmt lower(NodeLowering site) {
    return switch (this) {
      case SLEEP -> sleep(site);
      case TIMEOUT -> timeout(site);
      case DELAY -> delay(site);
    };
  }

  private static <V> Summary<V> sleep(SummaryBuilder<V> node) {
    boolean sleeps = node.at.can(RUNNING) && node.detail(Detail.Span.class).amount() == null;
    for (Outcome outcome : node.at.node().outcomes()) {
      node.fresh.add(outcome, node.nothing.onlyIf(!sleeps || outcome == RUNNING));
      node.resumed.add(outcome, node.nothing);
    }
    return node.oneAtATime();
  }

  private static Stmt sleep(NodeLowering site) {
    Stmt takeovers = site.lowering.takeovers.beforeStart(site.at);
    if (site.detail(Detail.Span.class).isZero()) {
      return seq(takeovers, site.exit(SUCCESS));
    }
    TimerCode code = new TimerCode(site, Lifetime.ACTIVATION);
    boolean haltsNothing = takeovers.equals(CHECKPOINT);
    Stmt start = seq(CHECKPOINT, code.startOnce(haltsNothing ? NOTHING : takeovers));
    Region region = site.region();
    return seq(
        start,
        when(code.timer.lasts(), region.keep(site.at), site.exit(RUNNING)),
        region.leave(site.at),
        site.exit(SUCCESS));
  }

  private static <V> Summary<V> timeout(SummaryBuilder<V> node) {
    Detail.Span span = node.detail(Detail.Span.class);
    node.fresh.add(FAILURE, node.nothing.onlyIf(span.amount() != null));
    node.resumed.add(FAILURE, node.child(0).halt().onlyIf(!span.isZero()));
    return node.passThrough();
  }

  private static Stmt timeout(NodeLowering site) {
    Detail.Span span = site.detail(Detail.Span.class);
    if (span.isZero() || (span.amount() == null && !site.childCan(0, RUNNING))) {
      return site.passThrough();
    }
    TimerCode code = new TimerCode(site, Lifetime.ACTIVATION);
    Stmt start = code.startOnce(NOTHING);
    Stmt giveUp = site.interrupt(FAILURE);
    Stmt child = site.tick(0, site::finish);
    List<Expr> ended = new EndedJobs(site.lowering.jobs).decide(site.at.child(0));
    Function<Stmt, Stmt> unlessEnded =
        collect -> seq(seq(ended.stream().map(test -> when(test, collect)).toList()), giveUp);
    Stmt expired =
        ended.isEmpty() ? giveUp : Statements.block(site.stem() + "Expired", unlessEnded);
    return seq(start, when(code.timer.hasRunOut(), expired), child);
  }

  private static <V> Summary<V> delay(SummaryBuilder<V> node) {
    Detail.Span span = node.detail(Detail.Span.class);
    if (span.isZero()) {
      return node.passThrough();
    }
    node.fresh.add(RUNNING, node.nothing);
    node.fresh.add(node.nothing.onlyIf(span.amount() != null), node.child(0).fresh());
    node.resumed.add(RUNNING, node.nothing);
    node.resumed.add(node.nothing, node.child(0).any());
    return node.oneAtATime();
  }

  private static Stmt delay(NodeLowering site) {
    if (site.detail(Detail.Span.class).isZero()) {
      return site.passThrough();
    }
    TimerCode code = new TimerCode(site, Lifetime.ACTIVATION);
    Stmt wait = seq(code.startOnce(NOTHING), when(code.timer.lasts(), site.exit(RUNNING)));
    return seq(wait, site.tick(0, site::finish));
  }
}

package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;
import static dev.espalier.compiler.internal.model.XmlForm.cpp;
import static dev.espalier.compiler.internal.model.XmlForm.own;

import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Outcomes;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.XmlForm;
import dev.espalier.compiler.internal.summary.OutcomeRuns;
import dev.espalier.compiler.internal.summary.Runs;
import dev.espalier.compiler.internal.summary.Summary;
import dev.espalier.compiler.internal.summary.SummaryBuilder;
import java.util.List;

/** Nodes that run their children together, and in which a finished child stays finished. */
public enum Parallel implements NodeKind {
  PARALLEL(
      "parallel",
      cpp("Parallel", "success_count", "failure_count"),
      Parameters.THRESHOLDS,
      Shape.PEERS),
  PARALLEL_ALL("parallelAll", cpp("ParallelAll", "max_failures"), Parameters.FAILURES, Shape.PEERS),
  DEADLINE("deadline", own("Deadline"), Parameters.NONE, Shape.LEADER_AND_PEERS);

  private final Traits traits;

  Parallel(String word, XmlForm xml, Parameters parameters, Shape shape) {
    traits =
        Traits.of(word, xml, parameters, Role.NONE)
            .ticking(shape, Start.ALL_AT_ONCE, Resume.UNFINISHED_CHILDREN, Results.OWN, 0);
  }

  @Override
  public Traits traits() {
    return traits;
  }

  @Override
  public Halting halting(Occurrence node, Occurrence child) {
    if (this != PARALLEL) {
      boolean follows = this == DEADLINE && child.index() > 0;
      return Halting.expectedIf(
              follows && (node.child(0).can(SUCCESS) || node.child(0).can(FAILURE)))
          .orPossibleIf(follows);
    }
    Detail.Thresholds needs = node.node().detail(Detail.Thresholds.class);
    int size = node.children().size();
    int failures = node.node().childrenThatCan(FAILURE) - (child.can(FAILURE) ? 1 : 0);
    int successes = node.node().childrenThatCan(SUCCESS) - (child.can(SUCCESS) ? 1 : 0);
    return Halting.expectedIf(
            failures >= needs.fatalFailures(size) || successes >= needs.successes())
        .orPossibleIf(needs.successes() < size || failures > 0);
  }

  @Override
  public Outcomes outcomes(Outcomes node) {
    return switch (this) {
      case PARALLEL -> parallel(node, node.detail(Detail.Thresholds.class));
      case PARALLEL_ALL -> parallelAll(node, node.detail(Detail.Thresholds.class).failures());
      case DEADLINE -> node.child();
    };
  }

  @Override
  public <V> Summary<V> summarize(SummaryBuilder<V> node) {
    return this == DEADLINE ? deadline(node) : ParallelSummary.parallel(node);
  }

  @Override
  public Stmt lower(NodeLowering site) {
    return switch (this) {
      case PARALLEL -> ParallelCode.parallel(site);
      case PARALLEL_ALL -> ParallelCode.parallelAll(site);
      case DEADLINE -> ParallelCode.deadline(site);
    };
  }

  private static Outcomes parallel(Outcomes node, Detail.Thresholds thresholds) {
    long successes = thresholds.skipsSucceed() ? node.count(SUCCESS, SKIPPED) : node.count(SUCCESS);
    boolean allMustPass =
        thresholds.skipsSucceed() && thresholds.successes() == node.children.size();
    return node.addIf(successes >= thresholds.successes(), SUCCESS)
        .addIf(
            node.count(FAILURE) >= thresholds.fatalFailures(node.children.size())
                || (node.any(SKIPPED) && !allMustPass),
            FAILURE)
        .addIf(node.any(RUNNING), RUNNING)
        .addIf(node.all(SKIPPED) && !thresholds.skipsSucceed(), SKIPPED);
  }

  private static Outcomes parallelAll(Outcomes node, int failures) {
    return node.addIf(node.children.size() - node.count(SUCCESS, SKIPPED) < failures, SUCCESS)
        .addIf(node.count(FAILURE) >= failures, FAILURE)
        .addIf(node.any(RUNNING), RUNNING)
        .addIf(node.all(SKIPPED), SKIPPED);
  }

  private static <V> Summary<V> deadline(SummaryBuilder<V> node) {
    List<Runs<V>> laterRunning = node.laterRunning();
    OutcomeRuns<V> first =
        node.child(0).resumed().map((outcome, runs) -> runs.beside(laterRunning.get(0), false));
    Runs<V> started = node.nothing;
    Runs<V> carriedOn = node.nothing;
    for (int i = 1; i < node.size(); i++) {
      Summary<V> child = node.child(i);
      boolean finishes = child.any().get(SUCCESS).or(child.any().get(FAILURE)).exist();
      started = started.then(child.fresh().all());
      carriedOn =
          carriedOn.then(
              child.unfinished(laterRunning.get(i)).all().or(node.nothing.onlyIf(finishes)));
    }
    Runs<V> halts = node.laterHalts().get(0);
    for (Outcome outcome : Outcome.values()) {
      node.fresh.add(
          outcome,
          node.child(0).fresh().get(outcome).then(outcome == RUNNING ? started : node.nothing));
      node.resumed.add(outcome, first.get(outcome).then(outcome == RUNNING ? carriedOn : halts));
    }
    return node.together();
  }
}

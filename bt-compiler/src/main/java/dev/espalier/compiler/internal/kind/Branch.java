package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;
import static dev.espalier.compiler.internal.model.XmlForm.cpp;
import static dev.espalier.compiler.internal.model.XmlForm.own;

import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Outcomes;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.model.XmlForm;
import dev.espalier.compiler.internal.summary.OutcomeRuns;
import dev.espalier.compiler.internal.summary.Runs;
import dev.espalier.compiler.internal.summary.Summary;
import dev.espalier.compiler.internal.summary.SummaryBuilder;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Nodes whose first child is a test that decides what else runs. */
public enum Branch implements NodeKind {
  IF_THEN_ELSE(
      "ifThenElse",
      cpp("IfThenElse"),
      Parameters.NONE,
      Shape.TEST_AND_BRANCHES,
      Resume.RUNNING_CHILD,
      0),
  WHILE_DO_ELSE(
      "whileDoElse",
      cpp("WhileDoElse"),
      Parameters.NONE,
      Shape.TEST_AND_BRANCHES,
      Resume.FIRST_CHILD,
      1),
  UNTIL("until", own("Until"), Parameters.TEST, Shape.TEST_AND_BODY, Resume.FIRST_CHILD, 0);

  private final Traits traits;

  Branch(String word, XmlForm xml, Parameters parameters, Shape shape, Resume resume, int held) {
    traits =
        Traits.of(word, xml, parameters, Role.NONE)
            .ticking(shape, Start.PROMPT, resume, Results.OWN, held);
  }

  @Override
  public Traits traits() {
    return traits;
  }

  @Override
  public Halting halting(Occurrence node, Occurrence child) {
    return Halting.expectedIf(child.index() > 0 && traits.resume() == Resume.FIRST_CHILD);
  }

  @Override
  public Outcomes outcomes(Outcomes node) {
    if (this == UNTIL) {
      return node.add(SUCCESS).addAll(node.children.subList(1, 2));
    }
    TreeNode test = node.children.get(0);
    node.addIf(test.can(RUNNING), RUNNING).addIf(test.can(SKIPPED), SKIPPED);
    if (test.can(SUCCESS)) {
      node.addAll(node.children.subList(1, 2));
    }
    return test.can(FAILURE)
        ? node.addAll(node.children.subList(2, node.children.size()))
            .addIf(node.children.size() == 2, FAILURE)
        : node;
  }

  @Override
  public <V> Summary<V> summarize(SummaryBuilder<V> node) {
    return switch (this) {
      case IF_THEN_ELSE -> ifThenElse(node);
      case WHILE_DO_ELSE -> whileDoElse(node);
      case UNTIL -> until(node);
    };
  }

  @Override
  public Stmt lower(NodeLowering site) {
    return switch (this) {
      case IF_THEN_ELSE -> ifThenElse(site);
      case WHILE_DO_ELSE -> whileDoElse(site);
      case UNTIL -> until(site);
    };
  }

  private static <V> Summary<V> ifThenElse(SummaryBuilder<V> node) {
    Summary<V> test = node.child(0);
    choose(node, node.fresh, test.fresh());
    choose(node, node.resumed, test.resumed());
    for (int branch = 1; branch < node.size(); branch++) {
      node.resumed.add(
          node.nothing.onlyIf(test.any().get(branch == 1 ? SUCCESS : FAILURE).exist()),
          node.child(branch).resumed());
    }
    return node.oneAtATime();
  }

  private static Stmt ifThenElse(NodeLowering site) {
    Function<Outcome, Stmt> branches =
        branches(site, site::finish, branch -> site.tick(branch, site::finish));
    Function<Function<Outcome, Stmt>, Stmt> resume =
        jumps -> seq(resume(site, 2, FAILURE, jumps), resume(site, 1, SUCCESS, jumps));
    return site.unlessKnown(0, resume, outcome -> NOTHING, branches);
  }

  /** Takes the verdict that led to a branch, if that or a later one runs. */
  private static Stmt resume(
      NodeLowering site, int branch, Outcome verdict, Function<Outcome, Stmt> jumps) {
    boolean mayRun =
        branch < site.size() && site.childCan(0, verdict) && site.childCan(branch, RUNNING);
    return mayRun ? when(site.region().hasReached(site.at, branch), jumps.apply(verdict)) : NOTHING;
  }

  private static <V> Summary<V> whileDoElse(SummaryBuilder<V> node) {
    List<Summary<V>> branches = node.children.subList(1, node.size());
    Runs<V> halted = branches.stream().map(Summary::halt).reduce(node.nothing, Runs::or);
    Runs<V> lingering = branches.stream().map(Summary::lingering).reduce(node.nothing, Runs::or);
    Runs<V> running = node.laterRunning().get(0);
    choose(node, node.fresh, node.child(0).fresh());
    IntFunction<OutcomeRuns<V>> resumedBranch =
        branch -> {
          Runs<V> otherHalted =
              node.size() == 3 ? node.child(3 - branch).halt().optional() : node.nothing;
          return node.child(branch)
              .fresh()
              .map((outcome, runs) -> otherHalted.then(runs))
              .or(node.child(branch).resumed());
        };
    // A long action as the test has finished for good by the time that a branch runs.
    boolean testsBeside = !node.at.child(0).node().isLongAction();
    OutcomeRuns<V> test =
        node.held(0).map((outcome, runs) -> runs.beside(running.onlyIf(testsBeside), false));
    choose(node, node.resumed, test, resumedBranch, testsBeside ? lingering : node.nothing, halted);
    return node.together();
  }

  private static Stmt whileDoElse(NodeLowering site) {

    IntFunction<Stmt> tick =
        branch -> seq(site.haltOthers(branch), site.tick(branch, site::finish));
    return site.tickHeld(0, branches(site, site::interrupt, tick));
  }

  private static <V> Summary<V> until(SummaryBuilder<V> node) {
    OutcomeRuns<V> test = node.child(0).fresh();
    Summary<V> child = node.child(1);
    node.fresh.add(SUCCESS, test.get(SUCCESS));
    node.fresh.add(test.get(FAILURE), child.fresh());
    node.resumed.add(SUCCESS, test.get(SUCCESS).then(child.halt()));
    node.resumed.add(test.get(FAILURE), child.resumed());
    return node.oneAtATime();
  }

  private static Stmt until(NodeLowering site) {
    return seq(
        site.tick(0, outcome -> outcome == SUCCESS ? site.interrupt(SUCCESS) : NOTHING),
        site.tick(1, site::exit));
  }

  /** While no branch runs. */
  private static <V> void choose(SummaryBuilder<V> node, OutcomeRuns<V> row, OutcomeRuns<V> test) {
    choose(node, row, test, i -> node.child(i).fresh(), node.nothing, node.nothing);
  }

  private static <V> void choose(
      SummaryBuilder<V> node,
      OutcomeRuns<V> row,
      OutcomeRuns<V> test,
      IntFunction<OutcomeRuns<V>> branch,
      Runs<V> whileTestRuns,
      Runs<V> withoutBranch) {
    row.add(RUNNING, test.get(RUNNING).then(whileTestRuns));
    row.add(SKIPPED, test.get(SKIPPED).then(withoutBranch));
    row.add(test.get(SUCCESS), branch.apply(1));
    if (node.size() == 3) {
      row.add(test.get(FAILURE), branch.apply(2));
    } else {
      row.add(FAILURE, test.get(FAILURE).then(withoutBranch));
    }
  }

  /** Handles the outcome of the test, which is the first child. */
  private static Function<Outcome, Stmt> branches(
      NodeLowering site, Function<Outcome, Stmt> end, IntFunction<Stmt> branch) {
    return outcome -> {
      if (outcome == SUCCESS) {
        return branch.apply(1);
      }
      return outcome == FAILURE && site.size() == 3 ? branch.apply(2) : end.apply(outcome);
    };
  }
}

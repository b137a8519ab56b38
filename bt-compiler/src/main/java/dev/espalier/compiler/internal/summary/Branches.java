package dev.espalier.compiler.internal.summary;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.model.Detail;
import java.util.List;
import java.util.function.IntFunction;

/** The ticks of nodes that pick one branch. */
final class Branches {
  private Branches() {}

  static <V> Summary<V> ifThenElse(SummaryBuilder<V> node) {
    Summary<V> test = node.child(0);
    choose(
        node,
        node.fresh,
        test.fresh(),
        branch -> node.child(branch).fresh(),
        node.nothing,
        node.nothing);
    choose(
        node,
        node.resumed,
        test.resumed(),
        branch -> node.child(branch).fresh(),
        node.nothing,
        node.nothing);
    for (int branch = 1; branch < node.size(); branch++) {
      node.resumed.add(
          node.nothing.onlyIf(test.any().get(branch == 1 ? SUCCESS : FAILURE).exist()),
          node.child(branch).resumed());
    }
    return node.oneAtATime();
  }

  static <V> Summary<V> whileDoElse(SummaryBuilder<V> node) {
    List<Summary<V>> branches = node.children.subList(1, node.size());
    Runs<V> halted = branches.stream().map(Summary::halt).reduce(node.nothing, Runs::or);
    Runs<V> lingering = branches.stream().map(Summary::lingering).reduce(node.nothing, Runs::or);
    Runs<V> running = node.laterRunning().get(0);
    choose(
        node,
        node.fresh,
        node.child(0).fresh(),
        branch -> node.child(branch).fresh(),
        node.nothing,
        node.nothing);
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

  static <V> Summary<V> switchOn(SummaryBuilder<V> node) {
    List<Runs<V>> laterHalt = node.later(Summary::halt, node.never, Runs::or);
    Runs<V> earlierHalt = node.never;
    for (int i = 0; i < node.size(); i++) {
      Summary<V> child = node.child(i);
      node.fresh.add(node.nothing, child.fresh());
      node.resumed.add(node.nothing, child.resumed());
      node.resumed.add(earlierHalt.or(laterHalt.get(i)), child.fresh());
      earlierHalt = earlierHalt.or(child.halt());
    }
    return node.oneAtATime();
  }

  static <V> Summary<V> priorities(SummaryBuilder<V> node) {
    Detail.Priorities branches = node.detail(Detail.Priorities.class);
    List<Runs<V>> laterHalt = node.later(Summary::halt, node.never, Runs::or);
    Runs<V> passed = node.nothing;
    // A latch that runs keeps every later test from being asked.
    Runs<V> earlierHalt = node.never;
    for (int i = 0; i < node.size(); i += 2) {
      boolean hasTest = branches.isTest(i);
      int index = hasTest ? i + 1 : i;
      Summary<V> branch = node.child(index);
      Runs<V> chosen = hasTest ? passed.then(node.child(i).fresh().get(SUCCESS)) : passed;
      node.fresh.add(chosen, branch.fresh());
      node.resumed.add(branches.isLatch(i) ? passed : chosen, branch.resumed());
      node.resumed.add(chosen.then(earlierHalt.or(laterHalt.get(index))), branch.fresh());
      earlierHalt = branches.isLatch(i) ? earlierHalt : earlierHalt.or(branch.halt());
      passed = hasTest ? passed.then(node.child(i).fresh().passing(FAILURE)) : node.never;
    }
    node.fresh.add(FAILURE, passed);
    node.resumed.add(FAILURE, passed.then(earlierHalt));
    return node.oneAtATime();
  }
}

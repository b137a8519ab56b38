package dev.espalier.compiler.internal.summary;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The ticks of nodes that run their children one after another. */
final class InTurn {
  private InTurn() {}

  static <V> Summary<V> chain(SummaryBuilder<V> node) {
    steps(node, node.size(), node.fresh, node.resumed);
    return node.oneAtATime();
  }

  private static <V> void steps(
      SummaryBuilder<V> node, int length, OutcomeRuns<V> fresh, OutcomeRuns<V> resumed) {
    Kind kind = node.at.kind();
    Outcome onward = kind.onward();
    Runs<V> started = node.nothing;
    Runs<V> carriedOn = node.never;
    for (int i = 0; i < length; i++) {
      Summary<V> child = node.child(i);
      boolean yields = kind.yields() && i < length - 1;
      started = started.or(node.nothing.onlyIf(kind.remembers()));
      carriedOn = carriedOn.or(node.nothing.onlyIf(kind.yields() && i > 0));
      fresh.addDeciding(started, child.fresh(), onward);
      resumed.addDeciding(carriedOn, child.fresh(), onward);
      resumed.addDeciding(node.nothing, child.resumed(), onward);
      fresh.add(RUNNING, started.then(child.fresh().get(onward)).onlyIf(yields));
      resumed.add(RUNNING, carriedOn.then(child.fresh().get(onward)).onlyIf(yields));
      if (!child.passes(onward)) {
        return;
      }
      Runs<V> passed = yields ? child.fresh().get(SKIPPED) : child.fresh().passing(onward);
      started = started.then(passed);
      carriedOn = carriedOn.then(passed).or(child.resumed().passing(onward));
    }
    pastLast(fresh, started, onward);
    pastLast(resumed, carriedOn, onward);
  }

  static <V> void pastLast(OutcomeRuns<V> row, Runs<V> runs, Outcome onward) {
    row.add(onward, runs);
    row.add(SKIPPED, runs);
  }

  static <V> Summary<V> tryCatch(SummaryBuilder<V> node) {
    int last = node.size() - 1;
    Summary<V> handler = node.child(last);
    OutcomeRuns<V> fresh = node.scratch();
    OutcomeRuns<V> resumed = node.scratch();
    steps(node, last, fresh, resumed);
    Runs<V> onHalt = handler.fresh().all().onlyIf(node.at.kind() == Kind.TRY_CATCH_ON_HALT);
    Runs<V> onAbort = onHalt.inHalt().onlyIf(node.algebra.includesAborts()).optional();
    UnaryOperator<Outcome> caught = outcome -> outcome == RUNNING ? RUNNING : FAILURE;
    BiConsumer<OutcomeRuns<V>, OutcomeRuns<V>> attempt =
        (row, tried) -> {
          row.add(tried.get(FAILURE), handler.fresh(), caught);
          row.add(RUNNING, tried.get(RUNNING).then(onHalt.due()));
          row.add(SUCCESS, tried.get(SUCCESS).then(onAbort));
          row.add(SKIPPED, tried.get(SKIPPED).then(onAbort));
        };
    attempt.accept(node.fresh, fresh);
    attempt.accept(node.resumed, resumed);
    node.resumed.add(
        node.nothing.onlyIf(fresh.or(resumed).get(FAILURE).exist()), handler.resumed(), caught);
    Runs<V> haltTry =
        node.children.subList(0, last).stream().map(Summary::halt).reduce(node.nothing, Runs::or);
    return node.done(haltTry.then(onHalt.inHalt().optional()).or(handler.halt()));
  }

  /**
   * While the node runs, one child is its holder. Those before it are ticked while it still runs.
   */
  static <V> Summary<V> reactive(SummaryBuilder<V> node) {
    Outcome onward = node.at.kind().onward();
    List<Runs<V>> laterHalt = node.later(Summary::halt, node.never, Runs::or);
    List<Runs<V>> laterRunning = node.laterRunning();
    Runs<V> started = node.nothing;
    Runs<V> pastHolder = node.never;
    Runs<V> beforeHolder = node.nothing;
    boolean mayHandOver = false;
    for (int i = 0; i < node.size(); i++) {
      Summary<V> child = node.child(i);
      node.fresh.addDeciding(started, child.fresh(), onward);
      Runs<V> restarted = pastHolder.or(child.halt().then(beforeHolder).onlyIf(mayHandOver));
      node.resumed.addDeciding(restarted, child.fresh(), onward);
      node.resumed.addDeciding(beforeHolder, child.resumed(), onward);
      if (!child.passes(onward)) {
        return node.oneAtATime();
      }
      for (Outcome outcome : List.of(RUNNING, onward.inverted())) {
        Runs<V> takeOver =
            beforeHolder
                .then(child.fresh().get(outcome))
                .beside(laterRunning.get(i), node.haltFirst);
        node.resumed.add(
            outcome,
            node.haltFirst ? laterHalt.get(i).then(takeOver) : takeOver.then(laterHalt.get(i)));
      }
      Runs<V> passed = child.fresh().passing(onward);
      started = started.then(passed);
      pastHolder = restarted.then(passed).or(beforeHolder.then(child.resumed().passing(onward)));
      beforeHolder = beforeHolder.then(passed).beside(laterRunning.get(i), node.haltFirst);
      mayHandOver |= node.haltFirst && node.at.child(i).node().holdsAction();
    }
    pastLast(node.fresh, started, onward);
    pastLast(node.resumed, pastHolder, onward);
    return node.oneAtATime();
  }

  static <V> Summary<V> anyOrder(SummaryBuilder<V> node) {
    anyOrder(node, node.fresh, Summary::fresh, node.at.kind() != Kind.ROUND_ROBIN_NO_WRAP);
    anyOrder(node, node.resumed, Summary::any, false);
    return node.oneAtATime();
  }

  /** Some children pass, and then one decides; or the last has passed. */
  private static <V> void anyOrder(
      SummaryBuilder<V> node,
      OutcomeRuns<V> row,
      Function<Summary<V>, OutcomeRuns<V>> tick,
      boolean needsAll) {
    Outcome onward = node.at.kind().onward();
    Runs<V> one = node.never;
    Runs<V> some = node.nothing;
    Runs<V> all = node.nothing;
    OutcomeRuns<V> decided = node.scratch();
    for (Summary<V> child : node.children) {
      OutcomeRuns<V> ticked = tick.apply(child);
      Runs<V> passed = ticked.passing(onward);
      decided = decided.map((outcome, runs) -> passed.optional().then(runs));
      decided.addDeciding(some, ticked, onward);
      one = one.or(passed);
      some = some.then(passed.optional());
      all = all.then(passed);
    }
    row.add(one.reordered(), decided);
    pastLast(row, one.reordered().then(needsAll ? all : some).then(one.reordered()), onward);
    row.add(
        FAILURE,
        one.reordered()
            .then(decided.get(SUCCESS))
            .onlyIf(node.at.kind() == Kind.ROUND_ROBIN_NO_WRAP));
  }

  static <V> Summary<V> recovery(SummaryBuilder<V> node) {
    Detail.Count count = node.detail(Detail.Count.class);
    int retries = count.mostAtOnce();
    Summary<V> main = node.child(0);
    Summary<V> remedy = node.child(1);
    attempts(node, node.fresh, node.nothing, retries);
    node.resumed.add(node.nothing, main.resumed());
    if (retries > 0 && main.any().get(FAILURE).exist()) {
      OutcomeRuns<V> recovering =
          remedy
              .resumed()
              .map(
                  (outcome, runs) ->
                      runs.or(main.resumed().get(FAILURE).then(remedy.fresh().get(outcome))));
      unlessRecovered(node.resumed, node.nothing, recovering);
      attempts(node, node.resumed, recovering.get(SUCCESS), retries - 1);
      if (count.yields()) {
        Runs<V> round = main.fresh().get(FAILURE).then(remedy.fresh().get(SUCCESS));
        Runs<V> further = round.upTo(retries - 1);
        node.fresh.add(RUNNING, round.then(further));
        node.resumed.add(RUNNING, round.or(recovering.get(SUCCESS)).then(further));
        attempts(node, node.resumed, node.nothing, retries);
      }
    }
    return node.oneAtATime();
  }

  private static <V> void attempts(
      SummaryBuilder<V> node, OutcomeRuns<V> row, Runs<V> before, int retries) {
    OutcomeRuns<V> main = node.child(0).fresh();
    OutcomeRuns<V> remedy = node.child(1).fresh();
    Runs<V> round = main.get(FAILURE).then(remedy.get(SUCCESS));
    row.add(before.then(round.upTo(retries)), main);
    if (retries > 0) {
      unlessRecovered(row, before.then(round.upTo(retries - 1)).then(main.get(FAILURE)), remedy);
    }
  }

  private static <V> void unlessRecovered(
      OutcomeRuns<V> row, Runs<V> before, OutcomeRuns<V> remedy) {
    row.add(RUNNING, before.then(remedy.get(RUNNING)));
    row.add(FAILURE, before.then(remedy.passing(FAILURE)));
  }
}

package dev.espalier.compiler.internal.summary;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;

/** The ticks of nodes whose children run together, other than those that count results. */
final class Together {
  private Together() {}

  /**
   * A tick of a child that stays finished once it is, while its parent is running. A skipped child
   * starts again.
   */
  static <V> OutcomeRuns<V> unfinished(Summary<V> child, Runs<V> laterRunning) {
    OutcomeRuns<V> ticked = child.any().get(SKIPPED).exist() ? child.any() : child.resumed();
    return ticked.map((outcome, runs) -> runs.beside(laterRunning, false));
  }

  static <V> Summary<V> deadline(SummaryBuilder<V> node) {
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
              unfinished(child, laterRunning.get(i)).all().or(node.nothing.onlyIf(finishes)));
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

  static <V> Summary<V> sweep(SummaryBuilder<V> node) {
    Kind kind = node.at.kind();
    List<Runs<V>> laterRunning = node.laterRunning();
    sweep(
        node,
        node.fresh,
        i -> node.child(i).fresh(),
        Collections.nCopies(node.size(), node.nothing),
        false);
    IntFunction<OutcomeRuns<V>> resumed =
        i -> {
          // A pipeline gets past a long action only once that has finished for good.
          boolean isBeside =
              kind != Kind.PIPELINE_SEQUENCE || !node.at.child(i).node().isLongAction();
          OutcomeRuns<V> ticked =
              kind == Kind.REACTIVE_PARALLEL ? node.child(i).any() : node.held(i);
          return ticked.map(
              (outcome, runs) -> runs.beside(laterRunning.get(i).onlyIf(isBeside), false));
        };
    sweep(node, node.resumed, resumed, node.laterHalts(), true);
    return node.together();
  }

  private static <V> void sweep(
      SummaryBuilder<V> node,
      OutcomeRuns<V> row,
      IntFunction<OutcomeRuns<V>> tick,
      List<Runs<V>> laterHalts,
      boolean isResumed) {
    boolean isPipeline = node.at.kind() == Kind.PIPELINE_SEQUENCE;
    Runs<V> idle = node.nothing;
    Runs<V> running = node.never;
    for (int i = 0; i < node.size(); i++) {
      OutcomeRuns<V> child = tick.apply(i);
      Runs<V> runs = idle.or(running).then(child.get(RUNNING));
      row.add(FAILURE, idle.or(running).then(child.get(FAILURE)).then(laterHalts.get(i)));
      row.add(RUNNING, runs.onlyIf(isPipeline));
      boolean movesOn =
          !isPipeline
              || (isResumed && i < node.size() - 1 && !node.at.child(i).node().isLongAction());
      running = running.then(child.passing(SUCCESS)).or(runs.onlyIf(movesOn));
      idle = idle.then(child.passing(SUCCESS));
    }
    row.add(isPipeline ? SUCCESS : RUNNING, running);
    InTurn.pastLast(row, idle, SUCCESS);
  }

  /**
   * A node of the user's own may tick each child once or not at all, halt it before and after, and
   * do so in any order.
   */
  static <V> Summary<V> control(SummaryBuilder<V> node) {
    List<Runs<V>> laterRunning = node.laterRunning();
    for (boolean starting : List.of(true, false)) {
      Runs<V> any = node.never;
      Runs<V> all = node.nothing;
      for (int i = 0; i < node.size(); i++) {
        Summary<V> child = node.child(i);
        Runs<V> afresh =
            child.halt().onlyIf(!starting).optional().then(child.fresh().all().optional());
        Runs<V> ticked = afresh.or(child.resumed().all().or(child.lingering()).onlyIf(!starting));
        Runs<V> used = ticked.or(ticked.ended()).beside(laterRunning.get(i), false);
        any = any.or(used);
        all = all.then(used);
      }
      Runs<V> others = node.size() == 1 ? node.nothing : any.reordered();
      for (Outcome outcome : node.at.node().outcomes()) {
        (starting ? node.fresh : node.resumed)
            .add(outcome, node.call(outcome, starting).then(others).then(all).then(others));
      }
    }
    return node.together();
  }
}

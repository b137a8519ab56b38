package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.summary.OutcomeRuns;
import dev.espalier.compiler.internal.summary.Runs;
import dev.espalier.compiler.internal.summary.Summary;
import dev.espalier.compiler.internal.summary.SummaryBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The ticks of parallels, followed child by child for each count of results that can matter. */
final class ParallelSummary<V> {
  /** With more counts than this at once, any result is taken to be able to end the node, or not. */
  private static final int MAX_TALLIES = 16;

  /** A count that can no longer reach its threshold. */
  private static final int HOPELESS = -TreeNode.MAX_SIZE - 1;

  private record Tally(int successes, int failures, boolean anyRunning) {}

  private final SummaryBuilder<V> node;
  private final boolean isResumed;
  private final OutcomeRuns<V> row;
  private final boolean endsEarly;
  private final boolean skipsSucceed;
  private final boolean recounts;
  private final int needed;
  private final int fatal;
  private final boolean isExact;
  private int laterSuccesses;
  private int laterFailures;
  private Map<Tally, Runs<V>> tallies = new LinkedHashMap<>();

  private ParallelSummary(SummaryBuilder<V> node, boolean isResumed) {
    this.node = node;
    this.isResumed = isResumed;
    row = isResumed ? node.resumed : node.fresh;
    Detail.Thresholds thresholds = node.detail(Detail.Thresholds.class);
    int size = node.size();
    endsEarly = node.at.node().kind() == Parallel.PARALLEL;
    skipsSucceed = thresholds.skipsSucceed();
    recounts = thresholds.recounts();
    needed = endsEarly ? thresholds.successes() : size + 1;
    fatal = endsEarly ? thresholds.fatalFailures(size) : thresholds.failures();
    isExact =
        Math.max(1, Math.min(needed, size - needed + 1)) * Math.min(fatal, size - fatal + 1)
            <= MAX_TALLIES;
  }

  static <V> Summary<V> parallel(SummaryBuilder<V> node) {
    new ParallelSummary<>(node, false).follow();
    new ParallelSummary<>(node, true).follow();
    return node.together();
  }

  private void follow() {
    node.at.children().forEach(child -> countLater(child, 1));
    List<Runs<V>> laterRunning = node.laterRunning();
    List<Runs<V>> laterHalts = node.laterHalts();
    tallies.put(new Tally(0, 0, false), node.nothing);
    for (int i = 0; i < node.size(); i++) {
      Occurrence child = node.at.child(i);
      countLater(child, -1);
      OutcomeRuns<V> ticked =
          isResumed ? node.child(i).unfinished(laterRunning.get(i)) : node.child(i).fresh();
      Runs<V> halts = isResumed ? laterHalts.get(i) : node.nothing;
      Map<Tally, Runs<V>> before = tallies;
      tallies = new LinkedHashMap<>();
      before.forEach(
          (tally, runs) -> {
            for (Outcome outcome : child.node().outcomes()) {
              after(tally, outcome, runs.then(ticked.get(outcome)), halts);
              if (isResumed && (outcome == SUCCESS || outcome == FAILURE)) {
                after(tally, outcome, runs, recounts ? halts : node.never);
              }
            }
          });
    }
    tallies.forEach(this::pastLast);
  }

  private void countLater(Occurrence child, int change) {
    laterSuccesses += child.can(SUCCESS) || (skipsSucceed && child.can(SKIPPED)) ? change : 0;
    laterFailures += child.can(FAILURE) ? change : 0;
  }

  /**
   * The halts are none at all for a child that finished in an earlier tick, which did not end the
   * node.
   */
  private void after(Tally tally, Outcome outcome, Runs<V> runs, Runs<V> halts) {
    boolean succeeds = outcome == SUCCESS || (outcome == SKIPPED && skipsSucceed);
    int successes = tally.successes() + (succeeds ? 1 : 0);
    int failures = tally.failures() + (outcome == FAILURE ? 1 : 0);
    if (endsEarly) {
      // Later children that finished in earlier ticks count already.
      row.add(
          SUCCESS,
          runs.then(halts)
              .onlyIf(
                  succeeds
                      && (!isExact || successes + (isResumed ? laterSuccesses : 0) >= needed)));
      row.add(
          FAILURE,
          runs.then(halts)
              .onlyIf(
                  outcome == FAILURE
                      && (!isExact || failures + (isResumed ? laterFailures : 0) >= fatal)));
    }
    if (runs.exist() && !(endsEarly && (successes >= needed || failures >= fatal))) {
      Tally next =
          new Tally(
              kept(successes, laterSuccesses, needed),
              kept(failures, laterFailures, fatal),
              tally.anyRunning() || outcome == RUNNING);
      tallies.merge(next, runs, Runs::or);
    }
  }

  private int kept(int count, int toCome, int threshold) {
    return !isExact || count + toCome < threshold ? HOPELESS : Math.min(count, threshold);
  }

  private void pastLast(Tally tally, Runs<V> runs) {
    if (tally.anyRunning()) {
      row.add(RUNNING, runs);
    } else if (endsEarly) {
      row.addPastLast(
          runs.onlyIf(node.at.children().stream().anyMatch(child -> child.can(SKIPPED))), FAILURE);
    } else {
      row.add(FAILURE, runs.onlyIf(!isExact || tally.failures() >= fatal));
      row.addPastLast(runs.onlyIf(tally.failures() < fatal), SUCCESS);
    }
  }
}

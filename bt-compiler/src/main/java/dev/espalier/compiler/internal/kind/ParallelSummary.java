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
  private static final int MAX_COUNTS = 16;

  /** A count that can no longer reach its threshold. */
  private static final int HOPELESS = -TreeNode.MAX_SIZE - 1;

  private record Counts(int successes, int failures, boolean anyRunning) {}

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
  private Map<Counts, Runs<V>> byCounts = new LinkedHashMap<>();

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
            <= MAX_COUNTS;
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
    byCounts.put(new Counts(0, 0, false), node.nothing);
    for (int i = 0; i < node.size(); i++) {
      Occurrence child = node.at.child(i);
      countLater(child, -1);
      OutcomeRuns<V> ticked =
          isResumed ? node.child(i).unfinished(laterRunning.get(i)) : node.child(i).fresh();
      Runs<V> halts = isResumed ? laterHalts.get(i) : node.nothing;
      Map<Counts, Runs<V>> before = byCounts;
      byCounts = new LinkedHashMap<>();
      before.forEach(
          (counts, runs) -> {
            for (Outcome outcome : child.node().outcomes()) {
              after(counts, outcome, runs.then(ticked.get(outcome)), halts);
              if (isResumed && outcome.decides()) {
                after(counts, outcome, runs, recounts ? halts : node.never);
              }
            }
          });
    }
    byCounts.forEach(this::pastLast);
  }

  private void countLater(Occurrence child, int change) {
    laterSuccesses += child.can(SUCCESS) || (skipsSucceed && child.can(SKIPPED)) ? change : 0;
    laterFailures += child.can(FAILURE) ? change : 0;
  }

  /** There are no halts for a child that finished in an earlier tick without ending the node. */
  private void after(Counts counts, Outcome outcome, Runs<V> runs, Runs<V> halts) {
    boolean succeeds = outcome == SUCCESS || (outcome == SKIPPED && skipsSucceed);
    int successes = counts.successes() + (succeeds ? 1 : 0);
    int failures = counts.failures() + (outcome == FAILURE ? 1 : 0);
    if (endsEarly) {
      // Later children that finished in earlier ticks count already.
      boolean isEnough = !isExact || successes + (isResumed ? laterSuccesses : 0) >= needed;
      boolean isFatal = !isExact || failures + (isResumed ? laterFailures : 0) >= fatal;
      row.add(SUCCESS, runs.then(halts).onlyIf(succeeds && isEnough));
      row.add(FAILURE, runs.then(halts).onlyIf(outcome == FAILURE && isFatal));
    }
    if (runs.exist() && !(endsEarly && (successes >= needed || failures >= fatal))) {
      int won = kept(successes, laterSuccesses, needed);
      int lost = kept(failures, laterFailures, fatal);
      Counts next = new Counts(won, lost, counts.anyRunning() || outcome == RUNNING);
      byCounts.merge(next, runs, Runs::or);
    }
  }

  private int kept(int count, int toCome, int threshold) {
    return !isExact || count + toCome < threshold ? HOPELESS : Math.min(count, threshold);
  }

  private void pastLast(Counts counts, Runs<V> runs) {
    if (counts.anyRunning()) {
      row.add(RUNNING, runs);
    } else if (endsEarly) {
      row.addPastLast(
          runs.onlyIf(node.at.children().stream().anyMatch(child -> child.can(SKIPPED))), FAILURE);
    } else {
      row.add(FAILURE, runs.onlyIf(!isExact || counts.failures() >= fatal));
      row.addPastLast(runs.onlyIf(counts.failures() < fatal), SUCCESS);
    }
  }
}

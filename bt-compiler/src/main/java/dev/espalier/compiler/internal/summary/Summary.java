package dev.espalier.compiler.internal.summary;

import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;

import dev.espalier.compiler.internal.model.Outcome;

/**
 * What a node can do.
 *
 * @param fresh in a tick that starts it
 * @param resumed in a tick while it is running
 * @param halt when it is halted while running
 */
public record Summary<V>(OutcomeRuns<V> fresh, OutcomeRuns<V> resumed, Runs<V> halt) {

  /** In any tick. */
  public OutcomeRuns<V> any() {
    return fresh.or(resumed);
  }

  /** The ticks that leave it running. */
  Runs<V> running() {
    return fresh.get(RUNNING).or(resumed.get(RUNNING));
  }

  /** It stays running without being ticked. */
  public Runs<V> lingering() {
    Algebra<V> algebra = halt.algebra();
    return Runs.of(algebra, algebra.lingering(running().open()))
        .then(halt.due())
        .onlyIf(halt.exist());
  }

  public boolean passes(Outcome onward) {
    return fresh.passing(onward).exist() || resumed.passing(onward).exist();
  }

  /** A tick of a child that stays finished while its parent runs. A skipped one starts again. */
  public OutcomeRuns<V> unfinished(Runs<V> laterRunning) {
    OutcomeRuns<V> ticked = any().get(SKIPPED).exist() ? any() : resumed();
    return ticked.map((outcome, runs) -> runs.beside(laterRunning, false));
  }
}

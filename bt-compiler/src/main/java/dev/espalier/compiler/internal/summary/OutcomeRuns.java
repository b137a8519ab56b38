package dev.espalier.compiler.internal.summary;

import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;

import dev.espalier.compiler.internal.model.Outcome;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** The runs of one tick of a node, by their outcome. */
public final class OutcomeRuns<V> {
  private final Set<Outcome> possible;
  private final Runs<V> never;
  private final Map<Outcome, Runs<V>> runs = new EnumMap<>(Outcome.class);

  OutcomeRuns(Set<Outcome> possible, Runs<V> never) {
    this.possible = possible;
    this.never = never;
  }

  public Runs<V> get(Outcome outcome) {
    return runs.getOrDefault(outcome, never);
  }

  /** The runs with any outcome. */
  public Runs<V> all() {
    return runs.values().stream().reduce(never, Runs::or);
  }

  /** The runs after which a sequence or fallback moves on. */
  public Runs<V> passing(Outcome onward) {
    return get(onward).or(get(SKIPPED));
  }

  public void add(Outcome outcome, Runs<V> more) {
    if (more.exist() && possible.contains(outcome)) {
      runs.merge(outcome, outcome == RUNNING ? more : more.ended(), Runs::or);
    }
  }

  /** Adds a child's runs, each after the prefix, with the outcome that they give this node. */
  public void add(Runs<V> prefix, OutcomeRuns<V> child, UnaryOperator<Outcome> result) {
    child.runs.forEach((outcome, more) -> add(result.apply(outcome), prefix.then(more)));
  }

  public void add(Runs<V> prefix, OutcomeRuns<V> child) {
    add(prefix, child, UnaryOperator.identity());
  }

  /** Adds those of a child's runs that end the tick of a sequence or fallback. */
  public void addDeciding(Runs<V> prefix, OutcomeRuns<V> child, Outcome onward) {
    add(RUNNING, prefix.then(child.get(RUNNING)));
    add(onward.inverted(), prefix.then(child.get(onward.inverted())));
  }

  /** A copy with the runs of each outcome changed. */
  public OutcomeRuns<V> map(BiFunction<Outcome, Runs<V>, Runs<V>> change) {
    OutcomeRuns<V> changed = new OutcomeRuns<>(EnumSet.allOf(Outcome.class), never);
    for (Outcome outcome : Outcome.values()) {
      changed.add(outcome, change.apply(outcome, get(outcome)));
    }
    return changed;
  }

  public OutcomeRuns<V> or(OutcomeRuns<V> other) {
    return map((outcome, own) -> own.or(other.get(outcome)));
  }

  /** Adds the runs that get past the last child, which may all have been skipped. */
  public void addPastLast(Runs<V> more, Outcome onward) {
    add(onward, more);
    add(SKIPPED, more);
  }
}

package dev.espalier.compiler.internal.summary;

import dev.espalier.compiler.internal.model.Occurrence;
import java.util.Collection;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Runs many analyses of one tree, each of which looks at a few leaves. The subtrees without any are
 * summed up once for all.
 */
public final class SparseAnalysis {
  private final boolean haltFirst;
  private final Summarizer<Integer> blank;

  public SparseAnalysis(boolean haltFirst) {
    this.haltFirst = haltFirst;
    blank = new Summarizer<>(new ResourceFacts(Set.of()), haltFirst, at -> null);
  }

  /** The algebra must give the state 0 for the calls of all other leaves. */
  public Summarizer<Integer> on(Collection<Occurrence> leaves, States algebra) {
    TreeSet<Integer> numbers =
        leaves.stream().map(Occurrence::number).collect(Collectors.toCollection(TreeSet::new));
    return new Summarizer<>(
        algebra,
        haltFirst,
        at -> {
          Integer nearest = numbers.floor(at.number());
          return nearest != null && nearest >= at.firstNumber()
              ? null
              : rebased(blank.of(at), algebra);
        });
  }

  private static Summary<Integer> rebased(Summary<Integer> summary, States algebra) {
    Runs<Integer> never = Runs.of(algebra, algebra.never());
    UnaryOperator<Runs<Integer>> rebase = runs -> new Runs<>(algebra, runs.open(), runs.closed());
    UnaryOperator<OutcomeRuns<Integer>> copy =
        row ->
            new OutcomeRuns<>(Set.of(), never)
                .map((outcome, none) -> rebase.apply(row.get(outcome)));
    return new Summary<>(
        copy.apply(summary.fresh()), copy.apply(summary.resumed()), rebase.apply(summary.halt()));
  }

  /** The smallest subtree that holds all of these. */
  public static Occurrence around(Collection<Occurrence> leaves) {
    Occurrence top = leaves.iterator().next();
    for (Occurrence leaf : leaves) {
      while (!top.contains(leaf)) {
        top = Objects.requireNonNull(top.parent());
      }
    }
    return top;
  }
}

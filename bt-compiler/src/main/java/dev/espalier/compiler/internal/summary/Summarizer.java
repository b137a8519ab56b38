package dev.espalier.compiler.internal.summary;

import dev.espalier.compiler.internal.model.Occurrence;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sums up the ticks of subtrees. */
public final class Summarizer<V> {
  final Algebra<V> algebra;
  final boolean haltFirst;
  private final Function<Occurrence, @Nullable Summary<V>> known;
  private final Map<Occurrence, Summary<V>> summaries = new HashMap<>();

  /** {@code known} may supply the summary of a subtree, which spares the walk through it. */
  public Summarizer(
      Algebra<V> algebra, boolean haltFirst, Function<Occurrence, @Nullable Summary<V>> known) {
    this.algebra = algebra;
    this.haltFirst = haltFirst;
    this.known = known;
  }

  public Summary<V> of(Occurrence at) {
    Summary<V> summary = summaries.get(at);
    if (summary == null) {
      summary = known.apply(at);
      if (summary == null) {
        summary = ((SummaryRule) at.node().kind()).summarize(new SummaryBuilder<>(this, at));
        summaries.put(at, summary);
      }
    }
    return summary;
  }
}

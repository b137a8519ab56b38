package dev.espalier.compiler.internal.witness;

import dev.espalier.compiler.internal.model.Symbol;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps a search within bounds. */
final class SearchBudget {
  /** Ends a search that has used up its steps. */
  static final class Spent extends RuntimeException {
    private static final long serialVersionUID = 1;

    Spent() {
      super(null, null, false, false);
    }
  }

  /** In a narrow search, how many states go on together that are alike in all that matters. */
  private static final int MAX_ALIKE = 3;

  private final @Nullable Predicate<Symbol> matters;
  private long steps;

  /** Without a test of what matters, the search is exhaustive. */
  SearchBudget(long steps, @Nullable Predicate<Symbol> matters) {
    this.steps = steps;
    this.matters = matters;
  }

  /** The states that go on to the next statement. */
  StateSet admit(StateSet states) {
    steps -= states.states().size();
    if (steps < 0) {
      throw new Spent();
    } else if (matters == null || states.states().size() <= MAX_ALIKE) {
      return states;
    }
    Map<SearchState, Integer> alike = new HashMap<>();
    StateSet kept = new StateSet();
    states.states().stream()
        .sorted(Comparator.comparingInt(state -> state.length))
        .filter(state -> alike.merge(state.without(matters.negate()), 1, Integer::sum) <= MAX_ALIKE)
        .forEachOrdered(kept::add);
    return kept;
  }
}

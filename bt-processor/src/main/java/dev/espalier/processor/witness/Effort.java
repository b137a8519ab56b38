package dev.espalier.processor.witness;

import dev.espalier.processor.model.Symbol;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps a search within bounds. */
final class Effort {
  /** Ends a search that has used up its steps. */
  static final class Spent extends RuntimeException {
    private static final long serialVersionUID = 1;

    Spent() {
      super(null, null, false, false);
    }
  }

  /**
   * In a narrow search, how many worlds that differ only in what does not matter go on together.
   */
  private static final int MAX_ALIKE = 3;

  private final @Nullable Predicate<Symbol> matters;
  private long steps;

  /** Without a test of what matters, the search is exhaustive. */
  Effort(long steps, @Nullable Predicate<Symbol> matters) {
    this.steps = steps;
    this.matters = matters;
  }

  /** The worlds that go on to the next statement. */
  Crowd admit(Crowd crowd) {
    steps -= crowd.worlds().size();
    if (steps < 0) {
      throw new Spent();
    } else if (matters == null || crowd.worlds().size() <= MAX_ALIKE) {
      return crowd;
    }
    Map<World, Integer> alike = new HashMap<>();
    Crowd kept = new Crowd();
    crowd.worlds().stream()
        .sorted(Comparator.comparingInt(world -> world.length))
        .filter(world -> alike.merge(world.without(matters.negate()), 1, Integer::sum) <= MAX_ALIKE)
        .forEachOrdered(kept::add);
    return kept;
  }
}

package dev.espalier.processor.check;

import dev.espalier.processor.model.Detail;
import dev.espalier.processor.model.Occurrence;

/** Bounds the leaf calls of one tick. */
public final class WorstTick {
  private WorstTick() {}

  public static long leafCalls(Occurrence at) {
    long own = at.node().leaf().isPresent() ? 1 : 0;
    long children = at.children().stream().mapToLong(WorstTick::leafCalls).sum();
    long rounds =
        switch (at.kind()) {
          case REPEAT, RETRY, FOR_EACH, TRY_CATCH_ON_HALT, ON_END -> 2;
          case RECOVERY -> at.node().detail(Detail.Count.class).limit() + 1L;
          default -> 1;
        };
    return Math.min(1L << 31, (own + children) * rounds);
  }
}

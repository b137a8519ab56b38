package dev.espalier.processor.ticks;

import static dev.espalier.processor.model.Outcome.FAILURE;
import static dev.espalier.processor.model.Outcome.RUNNING;
import static dev.espalier.processor.model.Outcome.SKIPPED;
import static dev.espalier.processor.model.Outcome.SUCCESS;

import dev.espalier.processor.model.Occurrence;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sums up the ticks of subtrees. */
public final class Ticks<V> {
  final Algebra<V> algebra;
  final boolean haltFirst;
  private final Function<Occurrence, @Nullable Summary<V>> known;
  private final Map<Occurrence, Summary<V>> summaries = new HashMap<>();

  /** {@code known} may supply the summary of a subtree, which spares the walk through it. */
  public Ticks(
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
        summary = summarize(new Sheet<>(this, at));
        summaries.put(at, summary);
      }
    }
    return summary;
  }

  private static <V> Summary<V> summarize(Sheet<V> sheet) {
    return switch (sheet.at.kind()) {
      case CONDITION, ACTION, SUCCEED, FAIL, SKIP, SLEEP, CHANCE -> Wrappers.leaf(sheet);
      case INVERT, FORCE_SUCCESS, FORCE_FAILURE, UNTIL_FAILURE, WAIT_UNTIL, ON_HALT ->
          Wrappers.mapping(sheet);
      case REPEAT, RETRY -> Wrappers.loop(sheet);
      case FOR_EACH -> Wrappers.forEach(sheet);
      case TIMEOUT -> Wrappers.timeout(sheet);
      case DELAY -> Wrappers.delay(sheet);
      case COOLDOWN -> Wrappers.gate(sheet, FAILURE);
      case RATE_LIMIT, RATE_CONTROLLER -> Wrappers.gate(sheet, RUNNING);
      case THROTTLE -> Wrappers.gate(sheet, SUCCESS, FAILURE, RUNNING);
      case RUN_ONCE -> Wrappers.gate(sheet, SKIPPED);
      case ONE_SHOT -> Wrappers.gate(sheet, SUCCESS, FAILURE);
      case ON_END -> Wrappers.onEnd(sheet);
      case UNTIL -> Wrappers.until(sheet);
      case SEQUENCE,
          FALLBACK,
          ASYNC_SEQUENCE,
          ASYNC_FALLBACK,
          SEQUENCE_WITH_MEMORY,
          SEQUENCE_STAR ->
          InTurn.chain(sheet);
      case TRY_CATCH, TRY_CATCH_ON_HALT -> InTurn.tryCatch(sheet);
      case REACTIVE_SEQUENCE, REACTIVE_FALLBACK -> InTurn.reactive(sheet);
      case RANDOM_SEQUENCE, RANDOM_FALLBACK, ROUND_ROBIN, ROUND_ROBIN_NO_WRAP ->
          InTurn.anyOrder(sheet);
      case RECOVERY -> InTurn.recovery(sheet);
      case IF_THEN_ELSE -> Branches.ifThenElse(sheet);
      case WHILE_DO_ELSE -> Branches.whileDoElse(sheet);
      case SWITCH -> Branches.switchOn(sheet);
      case PRIORITIES -> Branches.priorities(sheet);
      case FAIL_ON -> Wrappers.failOn(sheet);
      case PARALLEL, PARALLEL_ALL -> Tallies.parallel(sheet);
      case DEADLINE -> Together.deadline(sheet);
      case PIPELINE_SEQUENCE, NONBLOCKING_SEQUENCE, REACTIVE_PARALLEL -> Together.sweep(sheet);
      case CONTROL -> Together.control(sheet);
    };
  }
}

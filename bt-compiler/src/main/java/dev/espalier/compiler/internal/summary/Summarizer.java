package dev.espalier.compiler.internal.summary;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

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
        summary = summarize(new SummaryBuilder<>(this, at));
        summaries.put(at, summary);
      }
    }
    return summary;
  }

  private static <V> Summary<V> summarize(SummaryBuilder<V> node) {
    return switch (node.at.kind()) {
      case CONDITION, ACTION, SUCCEED, FAIL, SKIP, SLEEP, CHANCE -> Wrappers.leaf(node);
      case INVERT, FORCE_SUCCESS, FORCE_FAILURE, UNTIL_FAILURE, WAIT_UNTIL, ON_HALT ->
          Wrappers.mapping(node);
      case REPEAT, RETRY -> Wrappers.loop(node);
      case FOR_EACH -> Wrappers.forEach(node);
      case TIMEOUT -> Wrappers.timeout(node);
      case DELAY -> Wrappers.delay(node);
      case COOLDOWN -> Wrappers.gate(node, FAILURE);
      case RATE_LIMIT, RATE_CONTROLLER -> Wrappers.gate(node, RUNNING);
      case THROTTLE -> Wrappers.gate(node, SUCCESS, FAILURE, RUNNING);
      case RUN_ONCE -> Wrappers.gate(node, SKIPPED);
      case ONE_SHOT -> Wrappers.gate(node, SUCCESS, FAILURE);
      case ON_END -> Wrappers.onEnd(node);
      case UNTIL -> Wrappers.until(node);
      case SEQUENCE,
          FALLBACK,
          ASYNC_SEQUENCE,
          ASYNC_FALLBACK,
          SEQUENCE_WITH_MEMORY,
          SEQUENCE_STAR ->
          InTurn.chain(node);
      case TRY_CATCH, TRY_CATCH_ON_HALT -> InTurn.tryCatch(node);
      case REACTIVE_SEQUENCE, REACTIVE_FALLBACK -> InTurn.reactive(node);
      case RANDOM_SEQUENCE, RANDOM_FALLBACK, ROUND_ROBIN, ROUND_ROBIN_NO_WRAP ->
          InTurn.anyOrder(node);
      case RECOVERY -> InTurn.recovery(node);
      case IF_THEN_ELSE -> Branches.ifThenElse(node);
      case WHILE_DO_ELSE -> Branches.whileDoElse(node);
      case SWITCH -> Branches.switchOn(node);
      case PRIORITIES -> Branches.priorities(node);
      case FAIL_ON -> Wrappers.failOn(node);
      case PARALLEL, PARALLEL_ALL -> Tallies.parallel(node);
      case DEADLINE -> Together.deadline(node);
      case PIPELINE_SEQUENCE, NONBLOCKING_SEQUENCE, REACTIVE_PARALLEL -> Together.sweep(node);
      case CONTROL -> Together.control(node);
    };
  }
}

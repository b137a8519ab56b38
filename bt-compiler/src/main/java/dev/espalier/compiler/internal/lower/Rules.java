package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Outcome;

/** Picks the rule for a kind of node. */
final class Rules {
  private Rules() {}

  static Stmt lower(NodeLowering site) {
    return switch (site.kind()) {
      case CONDITION -> InstantLeaves.condition(site);
      case ACTION ->
          site.at.node().isLongAction() ? LongCall.action(site) : InstantLeaves.action(site);
      case CONTROL -> LongCall.control(site);
      case SUCCEED -> Scripts.constant(site, SUCCESS);
      case FAIL -> Scripts.constant(site, FAILURE);
      case SKIP -> site.exit(Outcome.SKIPPED);
      case CHANCE -> InstantLeaves.chance(site);
      case SLEEP -> Timers.sleep(site);
      case TIMEOUT -> Timers.timeout(site);
      case DELAY -> Timers.delay(site);
      case COOLDOWN -> Timers.cooldown(site);
      case RATE_CONTROLLER -> Timers.rateController(site);
      case RATE_LIMIT, THROTTLE -> Timers.rateLimit(site);
      case SEQUENCE,
          FALLBACK,
          ASYNC_SEQUENCE,
          ASYNC_FALLBACK,
          SEQUENCE_WITH_MEMORY,
          SEQUENCE_STAR ->
          Chains.chain(site);
      case TRY_CATCH, TRY_CATCH_ON_HALT -> Chains.tryCatch(site);
      case REACTIVE_SEQUENCE, REACTIVE_FALLBACK -> Sweeps.reactive(site);
      case PIPELINE_SEQUENCE -> Sweeps.pipeline(site);
      case NONBLOCKING_SEQUENCE, REACTIVE_PARALLEL -> Sweeps.together(site);
      case RANDOM_SEQUENCE, RANDOM_FALLBACK -> Rotations.random(site);
      case ROUND_ROBIN, ROUND_ROBIN_NO_WRAP -> Rotations.roundRobin(site);
      case IF_THEN_ELSE -> Choices.ifThenElse(site);
      case WHILE_DO_ELSE -> Choices.whileDoElse(site);
      case SWITCH -> Choices.switchOn(site);
      case PRIORITIES -> Choices.priorities(site);
      case FAIL_ON -> FailOn.lower(site);
      case PARALLEL -> Parallels.parallel(site);
      case PARALLEL_ALL -> Parallels.parallelAll(site);
      case DEADLINE -> Parallels.deadline(site);
      case REPEAT, RETRY -> Loops.repeat(site);
      case FOR_EACH -> Loops.forEach(site);
      case RECOVERY -> Loops.recovery(site);
      case INVERT, FORCE_SUCCESS, FORCE_FAILURE, UNTIL_FAILURE, WAIT_UNTIL -> Decorators.map(site);
      case RUN_ONCE -> Decorators.runOnce(site);
      case ONE_SHOT -> Decorators.oneShot(site);
      case ON_HALT -> Scripts.onHalt(site);
      case ON_END -> Decorators.onEnd(site);
      case UNTIL -> Decorators.until(site);
    };
  }
}

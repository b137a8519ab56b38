package dev.espalier.compiler.internal.check;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.summary.Runs;
import dev.espalier.compiler.internal.summary.States;
import java.util.function.Predicate;

/**
 * Follows some actions: whether a run calls one, and whether one fails in it. Unlike a proof, it
 * takes an action to return only what its body can.
 */
final class ActionFacts extends States {
  private static final int CALLED = 1;
  private static final int FAILED = 2;
  private final Predicate<Occurrence> isFollowed;

  ActionFacts(Predicate<Occurrence> isFollowed) {
    this.isFollowed = isFollowed;
  }

  static boolean anyWithoutCall(Runs<Integer> runs) {
    return any(runs.open(), state -> state == 0);
  }

  static boolean anyWithCall(Runs<Integer> runs) {
    return any(runs.open(), state -> state != 0);
  }

  static boolean anyWithFailure(Runs<Integer> runs) {
    return any(runs.open(), state -> (state & FAILED) != 0);
  }

  /** Whether the action can fail, or be made to by a timeout or a failOn in its own branch. */
  static boolean mayFail(Occurrence action) {
    return action.node().detail(Leaf.class).returns().contains(FAILURE)
        || action
            .ancestors()
            .takeWhile(above -> !above.traits().isReactive() || above.traits().isSequence())
            .anyMatch(
                above ->
                    above.node().detail() instanceof Detail.Caught
                        || (above.traits().parameters() == Parameters.TIME_LIMIT
                            && action.can(RUNNING)
                            && !above.node().detail(Detail.Span.class).isZero()));
  }

  @Override
  public Integer call(Occurrence at, Outcome outcome, boolean starting) {
    if (!at.is(Role.ACTION)) {
      return nothing();
    } else if (outcome == FAILURE
        ? !mayFail(at)
        : !at.node().detail(Leaf.class).returns().contains(outcome)) {
      return never();
    }
    return only(!isFollowed.test(at) ? 0 : outcome == FAILURE ? CALLED | FAILED : CALLED);
  }

  @Override
  protected int followedBy(int first, int second) {
    return first | second;
  }

  @Override
  protected int idle(int state) {
    return state;
  }

  @Override
  protected int holding() {
    return 0;
  }
}

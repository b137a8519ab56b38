package dev.espalier.compiler.internal.summary;

import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Role;
import java.util.Set;

/** Follows a resource's users: how a run first calls one, and whether it leaves one running. */
public final class ResourceFacts extends States {
  private static final int STARTED = 1;

  /** An onEnd action takes no part in handover, so it finds a later branch still running. */
  private static final int CLEANED_UP = 2;

  private static final int FIRST_CALL = STARTED | CLEANED_UP;
  private static final int HOLDS = 4;

  private final Set<Occurrence> users;

  public ResourceFacts(Set<Occurrence> users) {
    this.users = users;
  }

  /** Whether a subtree can be passed in one tick without a call of any user. */
  public static boolean canPassUntouched(Summary<Integer> summary) {
    return (summary.fresh().passing(SUCCESS).open() & only(0)) != 0;
  }

  /** Whether a subtree can leave a user running. */
  public boolean canHold(Summary<Integer> summary) {
    return any(summary.running().open(), this::holds);
  }

  @Override
  public Integer call(Occurrence at, Outcome outcome, boolean starting) {
    return only(
        !users.contains(at)
            ? 0
            : at.is(Role.END_ACTION) ? CLEANED_UP : outcome == RUNNING ? STARTED | HOLDS : STARTED);
  }

  @Override
  protected int followedBy(int first, int second) {
    if (holds(first) && (second & FIRST_CALL) != 0) {
      return BROKEN;
    }
    return first | ((first & FIRST_CALL) != 0 ? second & HOLDS : second);
  }

  @Override
  public Integer cutShort(Integer runs) {
    return runs | nothing();
  }

  @Override
  public Integer beside(Integer runs, Integer running, boolean handsOver) {
    return any(running, this::holds)
        ? map(runs, state -> (state & (handsOver ? CLEANED_UP : FIRST_CALL)) != 0 ? BROKEN : state)
        : runs;
  }

  @Override
  protected int idle(int state) {
    return state & ~HOLDS;
  }

  @Override
  protected int holding() {
    return HOLDS;
  }
}

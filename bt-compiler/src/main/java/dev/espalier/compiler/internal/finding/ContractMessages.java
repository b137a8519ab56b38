package dev.espalier.compiler.internal.finding;

/** The wordings for a contract that is not proved, with their parts and their other fixes. */
public final class ContractMessages {
  // Guards
  public static final Message UNKNOWN_EXEMPTION =
      Problem.UNKNOWN_EXEMPTION.says(
          "except names \"%s\", which is not an action of this tree.", "remove it.");
  public static final Message GUARD_UNASKED =
      Problem.GUARD_BROKEN.says(
          "%s has %s, but %s can be %s in a tick that has not asked %s.%s",
          "put the guard ahead of the action in a reactiveSequence.");
  public static final Message GUARD_IGNORED =
      Problem.GUARD_BROKEN.says(
          "%s has %s, but %s can be %s after %s was %7$s.%6$s",
          "put the guard ahead of the action in a reactiveSequence.");
  public static final Message GUARD_UNPROVED =
      Problem.GUARD_BROKEN.says(
          "%s has %s, which does not follow from the shape of the tree. No short run breaks it.",
          "put the guard ahead of the action in a reactiveSequence.");
  public static final Message GUARD_OBSCURED =
      Problem.GUARD_BROKEN.says(
          "%s is a guard, and this code calls it without the tree seeing its result.",
          "call it only as a condition: alone, negated, or joined with && and ||.");
  public static final String RESUMES = "%s resumes at %s without asking %s";
  public static final String MAKE_REACTIVE =
      "use %s in place of that %s, so that %s is asked on every tick.";
  public static final String MOVE_CLEAN_UP =
      "move this onEnd below %s; only clean-up that a halt runs is exempt.";
  public static final String UNGUARD_CLEAN_UP =
      "a halt calls onEnd without asking anything, so use an action that has no guard.";
  public static final String UNLATCH =
      "a latch carries on without asking its test: write .when(..) in its place.";
  public static final String ADD_GUARD =
      "the tree never asks %s: put %s ahead of the action in a reactiveSequence.";
  public static final String GUARD_IS_LATE = "%s comes only after this action: move";
  public static final String AHEAD = "%s %s ahead of the action in a reactiveSequence.";
  public static final String TO_THE_TOP =
      "%s %s to the top, as the first child of a reactiveSequence around the tree; or exempt an action that must run without it, with except = \"%s\".";

  // Resources
  public static final Message STARVES =
      Problem.RESOURCE_CONFLICT.says(
          "%s, and %s starts \"%s\" again on every tick. Each time, \"%s\" would be halted to make way.",
          "put both in a nested bt.sequence(), or guard the first so that it runs only when needed: bt.fallback().condition(isDone).action(%3$s).");
  private static final String KEEP_APART =
      "run them one after the other in a sequence, or let one take over from the other in a reactiveFallback.";
  public static final Message OVERLAP =
      Problem.RESOURCE_CONFLICT.says("%s, and can be active together.%s", KEEP_APART);
  public static final Message OVERLAP_UNPROVED =
      Problem.RESOURCE_CONFLICT.says(
          "The users of \"%s\" under this %s are not kept apart by the shape of the tree. No short run makes them overlap.",
          KEEP_APART);
  public static final String STILL_RUNS = "%s (%s) is still running under %s";
  public static final String SAME_RESOURCE = "\"%s\" and \"%s\" both use \"%s\"";
  public static final String UNKNOWN_NESTED_TREE =
      "\"%s\" and \"%s\" may use one resource, since \"%s\" ticks a tree whose class is not known here (declare it with its generated class)";
  public static final String MAY_BE_ONE_OBJECT =
      "\"%s\" and \"%s\" use %s and %s, which may be one object (only constant indexes, and final fields that are not set from the same place, are told apart)";
  public static final String HALT_FIRST =
      "use Handover.HALT_FIRST, under which an action first halts a later branch that holds its resource.";
  public static final String WRAP_ACTION =
      "put the onEnd directly around the action that it cleans up after, behind the guards of its branch.";
  public static final String TELL_APART =
      KEEP_APART + " If their receivers are two objects, keep each in a final field.";

  // Budgets
  public static final Message OVER_BUDGET =
      Problem.OVER_BUDGET.says(
          "The worst tick takes %s us, but the tree allows %s us:%s",
          "speed up the costliest leaf, spread the work over several ticks with asyncSequence(), or raise maxMicros.");
  public static final Message NO_BUDGET =
      Problem.NO_BUDGET.says(
          "The tree has a maxMicros, but it is not known how long \"%s\" takes.",
          "state maxMicros in its annotation. A nested behavior has none.");
  public static final String CALL_IN_LEAF =
      "call it inside a leaf that has a maxMicros, or keep its result in a field.";

  private ContractMessages() {}
}

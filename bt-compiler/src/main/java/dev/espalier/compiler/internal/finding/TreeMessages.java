package dev.espalier.compiler.internal.finding;

/** The wordings for a tree whose shape is at fault, however it was written. */
public final class TreeMessages {
  // Limits
  public static final Message TOO_MANY_NODES =
      tooLarge("With its subtrees expanded, this tree has more than 20,000 nodes.");
  public static final Message TOO_MANY_LEVELS =
      tooLarge("With its subtrees expanded, this tree has more than 200 levels.");
  public static final Message TOO_MANY_CALLS =
      tooLarge("One tick of this tree could call more than 2,147,483,647 leaves.");
  public static final Message TOO_MANY_CLAIMS =
      tooLarge(
          "This tree has more than 100,000 pairs of an action and a reactive node that it can take over.");
  public static final Message TOO_MANY_METHODS =
      tooLarge("This tree needs more than 18,000 methods, which is more than a class file holds.");
  public static final Message BAD_CHILDREN =
      Problem.BAD_CHILDREN.says("%s needs %s, but has %s.", "group some of them, or add one.");

  // Nodes that cannot do what they seem to
  public static final Message TIMEOUT_NEVER_FIRES =
      Problem.TIMEOUT_NEVER_FIRES.says(
          "This timeout can never fire: %s always ends in the tick in which it starts. A timeout cannot interrupt a call.",
          "let the action return RUNNING or a Future, or remove the timeout.");
  public static final Message THRESHOLD_UNREACHABLE =
      Problem.THRESHOLD_UNREACHABLE.says(
          "This %s needs %s of its children to %s, but only %s can.",
          "lower the count, or look at %s.");
  public static final Message CONDITION_IN_RACE =
      Problem.CONDITION_IN_RACE.says(
          "%s ends this race in its first tick, whether it is true or false.",
          "to run until it is true, write bt.until(test) before the other child, or race against waitUntil(test).");
  public static final Message MISSING_HALT_HOOK =
      Problem.MISSING_HALT_HOOK.says(
          "\"%s\" has a start hook, and %s can interrupt it, but nothing undoes the start.",
          "add a method with @OnHalt(\"%1$s\") or @OnEnd(\"%1$s\").");
  public static final Message SIMILAR_RESOURCES =
      Problem.SIMILAR_RESOURCES.says(
          "\"%s\" uses \"%s\", and another action of this tree uses \"%s\". They count as two resources, so nothing keeps their users apart.",
          "spell them alike, best with a static final constant.");
  public static final Message INLINE_STORE =
      Problem.CONDITION_SIDE_EFFECT.says(
          "The condition \"%s\" stores a value. A tree may call a condition on every tick, or not at all, so it should only look.",
          "move that into an action.");
  public static final Message NEVER_RETRIES =
      Problem.CANNOT_FAIL.says(
          "The %s cannot fail, so this %s never tries again.",
          "let it report failure (an action that returns void always succeeds), or remove the %2$s.");
  public static final Message NEVER_CATCHES =
      Problem.CANNOT_FAIL.says(
          "What this %s tries cannot fail, so it never reaches %s.",
          "let it report failure (an action that returns void always succeeds), or remove the %1$s.");
  public static final Message NEVER_FALLS_BACK =
      Problem.CANNOT_FAIL.says(
          "%s cannot fail, so its %s never reaches %s.",
          "let it report failure (an action that returns void always succeeds), or remove the later children.");
  public static final Message LEADER_ENDS_AT_ONCE =
      Problem.UNREACHABLE_CHILD.says(
          "%s can never be reached, because %s ends the deadline at once.",
          "put the child that takes time first.");
  public static final Message NO_ROUNDS =
      Problem.UNREACHABLE_CHILD.says(
          "%s can never be reached, because the count of its %s is 0.",
          "raise the count, or remove the node.");
  public static final Message AFTER_ENDLESS_STEP =
      Problem.UNREACHABLE_CHILD.says(
          "%s can never be reached, because %s never %s.",
          "end that child with until(..) or timeout(..), or run the two together.");
  public static final Message AFTER_LAST_STEP =
      Problem.UNREACHABLE_CHILD.says(
          "%s can never be reached, because %s never %s.",
          "remove one of the two, or change their order.");
  public static final Message ONE_WAY_TEST =
      Problem.UNREACHABLE_CHILD.says(
          "%s can never be reached, because its test, %s, never %s.",
          "use a test that can go both ways.");

  // Handover
  public static final Message RESTARTS_ON_FAILURE =
      Problem.RESTARTS_ON_FAILURE.says(
          "\"%s\" has no test ahead of it, and halts %s before it starts. Its branch can then hand the turn back, so the halted one would restart on every tick.",
          "make it a condition, put a condition before it, or declare uses = Action.NOTHING. If the restarts are wanted, add @SuppressWarnings(\"espalier:RestartsOnFailure\").");
  public static final Message FALLS_THROUGH =
      Problem.FALLS_THROUGH.says(
          "The branch of \"%s\" can fail after that has started. Then %s runs, though what chose the branch may still hold.",
          "use bt.priorities(), in which a failure never falls through.");
  public static final Message RESTARTS_AFTER_SUCCESS =
      Problem.RESTARTS_EVERY_TICK.says(
          "%s takes time, and this reactiveSequence starts it again on every tick, which halts %s.",
          "to run them one after the other, put both in a nested bt.sequence(). To run the first only when needed, guard it: bt.fallback().condition(isDone).action(work).");
  public static final Message RESTARTS_AFTER_FAILURE =
      Problem.RESTARTS_EVERY_TICK.says(
          "%s takes time, and this reactiveFallback starts it again in the tick after it has failed, which halts %s.",
          "to try the later branch once this one has failed, put both in a nested bt.fallback(). To run this one only when it can work, put a condition before it.");

  private TreeMessages() {}

  static Message tooLarge(String what) {
    return Problem.TREE_TOO_LARGE.says(
        what, "compile a part as a tree of its own, and use it with .behavior(..).");
  }
}

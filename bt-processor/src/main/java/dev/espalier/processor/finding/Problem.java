package dev.espalier.processor.finding;

import dev.espalier.processor.model.Origin;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Everything that the processor can report. Each has a stable code and an entry in
 * docs/diagnostics.md.
 */
public enum Problem {
  CONDITION_MAY_RUN(
      "The condition \"%s\" may return RUNNING here. A condition that runs would restart the actions that it guards on every tick.",
      "return SUCCESS or FAILURE here, or make it an @Action if it takes time."),
  CONDITION_NOT_PROVED("Cannot prove that the condition \"%s\" never returns RUNNING: %s.", "%s"),
  ACTION_AS_CONDITION("\"%s\" is an action, but it is used %s.", "%s"),
  CONDITION_AS_ACTION(
      "\"%s\" is a condition, but it is used as an action.", "write .condition(..) instead."),
  IMPURE_TEST(
      "A subtree under .condition(..) must be a pure test, but %s.",
      "add it with .child(..), or take that node out."),
  BAD_SIGNATURE("%s", "%s"),
  UNKNOWN_HOOK_TARGET("The hook \"%s\" names \"%s\", which is %s.", "%s"),
  BAD_LEAF("%s", "%s"),
  ALLOCATES("%s would allocate on every tick.", "%s"),
  INACCESSIBLE("%s is not accessible from the generated class in %s.", "%s"),
  UNKNOWN_NAME("Cannot find %s.", "%s"),
  AMBIGUOUS_CALL(
      "Cannot tell which \"%s\" is called: %s.",
      "cast the arguments to the exact parameter types, or give the methods different names."),
  UNSUPPORTED_SYNTAX("%s", "%s"),
  NOT_CONSTANT("%s must be known at compile time.", "%s"),
  RESULT_DROPPED(
      "The result of this call is dropped. Nodes are values, so the call changes nothing.",
      "chain it, or assign it: steps = steps.action(..)."),
  BAD_COUNT("%s", "%s"),
  BAD_CHILDREN("%s needs %s, but has %s.", "%s"),
  MISSING_CASE("switchOn has no case for %s.", "add .when(%s, ..), or end it with .otherwise(..)."),
  DUPLICATE_CASE("switchOn already has a case for %s.", "remove one of the two."),
  RECURSIVE_SUBTREE(
      "A subtree contains itself: %s.", "use repeat(..), retry(..) or a for loop instead."),
  TREE_TOO_LARGE("%s", "compile a part as a tree of its own, and use it with .behavior(..)."),
  BAD_TREE_NAME("%s", "choose another name: @BehaviorTree(\"Name\")."),
  NO_SOURCE("The source of %s is not part of this compilation.", "%s"),
  INTERNAL_ERROR("Espalier failed on this code: %s", "please report it, with this message.");

  private final String template;

  Problem(String what, String fix) {
    template = what + "\n  fix: " + fix;
  }

  /** The name that messages begin with, such as {@code ConditionMayRun}. */
  public String code() {
    return Stream.of(name().split("_", -1))
        .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
        .collect(Collectors.joining());
  }

  /** Whether code that another processor has yet to generate could make it go away. */
  public boolean mayResolveLater() {
    return this == UNKNOWN_NAME || this == NOT_CONSTANT || this == CONDITION_NOT_PROVED;
  }

  public Finding at(Origin origin, Object... details) {
    return new Finding(this, origin, String.format(Locale.ROOT, template, details));
  }

  /** The finding, as an exception for code that cannot go on. */
  public Rejection reject(Origin origin, Object... details) {
    return new Rejection(at(origin, details));
  }
}

package dev.espalier.compiler.internal.finding;

import dev.espalier.compiler.internal.model.Origin;
import java.util.List;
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
  ALLOCATES(Severity.HAZARD, "%s would allocate on every tick.", "%s"),
  INACCESSIBLE("%s is not accessible from the generated class in %s.", "%s"),
  UNKNOWN_NAME("Cannot find %s.", "%s"),
  AMBIGUOUS_CALL(
      "Cannot tell which \"%s\" is called: %s.",
      "cast the arguments to the exact parameter types, or give the methods different names."),
  MISREAD(
      "Espalier took this for %s, but to Java it is %s. The tree would not do what its source says.",
      "make the types plain, with a cast, a type argument or a lambda's parameter type; or give overloads different names."),
  UNCONFIRMED(
      "Which \"%s\" is meant here depends on types that Java infers. Only javac can confirm Espalier's reading of those, in a run that writes class files.",
      "make the types plain, with a cast, a type argument or a lambda's parameter type; or give overloads different names."),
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
  UNKNOWN_GUARD("%s names \"%s\", which is not a condition of %s.", "%s"),
  UNKNOWN_EXEMPTION("except names \"%s\", which is not an action of this tree.", "%s"),
  CONTRACT_LOST("The %s of \"%s\" would be lost, because %s.", "%s"),
  GUARD_BROKEN("%s", "%s"),
  RESOURCE_CONFLICT("%s", "%s"),
  OVER_BUDGET("The worst tick takes %s, but the tree allows %s:%s", "%s"),
  NO_BUDGET("The tree has a maxMicros, but it is not known how long \"%s\" takes.", "%s"),
  CONDITION_SIDE_EFFECT(
      Severity.WARNING,
      "The condition \"%s\" %s. A tree may call a condition on every tick, or not at all, so it should only look.",
      "move that into an action."),
  CONDITION_TOO_HEAVY(
      Severity.WARNING,
      "The condition \"%s\" %s, and a tree may call it on every tick.",
      "do that in the background, and let the condition read the latest result from a field."),
  ACTION_BLOCKS(
      Severity.WARNING,
      "\"%s\" %s. Until it returns, no guard is tested and nothing can be halted.",
      "return RUNNING until the work is done, or return a Future."),
  RESTARTS_EVERY_TICK(Severity.WARNING, "%s takes time, and this %s, which halts %s.", "%s"),
  RESTARTS_ON_FAILURE(
      Severity.HAZARD,
      "\"%s\" has no test ahead of it, and halts %s before it starts. Its branch can then hand the turn back, so the halted one would restart on every tick.",
      "make it a condition, put a condition before it, or declare uses = Action.NOTHING. If the restarts are wanted, add @SuppressWarnings(\"espalier:RestartsOnFailure\")."),
  FALLS_THROUGH(
      Severity.WARNING,
      "The branch of \"%s\" can fail after that has started. Then %s runs, though what chose the branch may still hold.",
      "use bt.priorities(), in which a failure never falls through."),
  UNREACHABLE_CHILD(Severity.WARNING, "%s can never be reached, because %s.", "%s"),
  CANNOT_FAIL(
      Severity.WARNING,
      "%s cannot fail, so %s.",
      "let it report failure (an action that returns void always succeeds), or remove the %s."),
  TIMEOUT_NEVER_FIRES(
      Severity.WARNING,
      "This timeout can never fire: %s always ends in the tick in which it starts. A timeout cannot interrupt a call.",
      "let the action return RUNNING or a Future, or remove the timeout."),
  THRESHOLD_UNREACHABLE(
      Severity.WARNING,
      "This %s needs %s of its children to %s, but only %s can.",
      "lower the count, or look at %s."),
  CONDITION_IN_RACE(
      Severity.WARNING,
      "%s ends this race in its first tick, whether it is true or false.",
      "to run until it is true, write bt.until(test) before the other child, or race against waitUntil(test)."),
  MISSING_HALT_HOOK(
      Severity.WARNING,
      "\"%s\" has a start hook, and %s can interrupt it, but nothing undoes the start.",
      "add a method with @OnHalt(\"%1$s\") or @OnEnd(\"%1$s\")."),
  SIMILAR_RESOURCES(
      Severity.WARNING,
      "\"%s\" uses \"%s\", and another action of this tree uses \"%s\". They count as two resources, so nothing keeps their users apart.",
      "spell them alike, best with a static final constant."),
  STALE_TREE(
      Severity.WARNING,
      "%s changes a subtree, a contract or a hook that the trees of %s were made from, and is being compiled without them. They keep their old code and proofs.",
      "compile %2$s again together with this file, or rebuild the project."),
  UNWATCHED_XML(
      Severity.WARNING,
      "Gradle will not notice an edit to \"%s\": the manual's set-up has it watch the .xml files under src.",
      "move the file there, or add it to the inputs of the compile task and silence this warning."),
  BAD_XML("%s", "%s"),
  XML_NOT_FOUND("%s", "%s"),
  XML_CYCLE("%s: %s.", "remove one step of the cycle; to run a tree again, use <Repeat>."),
  UNKNOWN_TREE("No file defines the tree \"%s\".%s", "%s"),
  UNKNOWN_NODE("\"%s\" is neither a built-in node nor a method of %s.", "%s"),
  AMBIGUOUS_NODE("\"%s\" fits both %s.", "mark the one that is meant with @NodeId."),
  UNKNOWN_PORT("%s has no port \"%s\".", "%s"),
  BAD_PORT("%s", "%s"),
  TYPE_CLASH("%s", "%s"),
  UNSET_KEY("%s reads the key \"%s\", which nothing can have written.", "%s"),
  /** It shares its code with the error, for which no path sets the key. */
  UNSET_KEY_ON_PATH(
      Severity.WARNING,
      "%s reads the key \"%s\", and would throw, because that is not set %s",
      "write it on every path, or %s"),
  UNKNOWN_RELEASE(
      "The file does not show which release it was written for, and %s.",
      "say so on the @XmlTree, with writtenFor = %s; or %s."),
  NO_EFFECT(Severity.WARNING, "%s has no effect here, nor in %s: %s.", "%s"),
  DIFFERS_FROM_LIBRARY(Severity.WARNING, "Here %s, but %s.", "%s"),
  BAD_SCRIPT("In the script \"%s\": %s.", "%s"),
  CANNOT_WRITE(
      "The compiler could not write %s: %s",
      "see that the output folders of the build can be written to, and that the disk has room."),
  INTERNAL_ERROR("Espalier failed on this code: %s", "please report it, with this message.");

  /** What a problem does to the build. */
  public enum Severity {
    ERROR,
    /** An error that the user may accept, by its own code alone. */
    HAZARD,
    /** It can be silenced, and does not keep its tree from being compiled. */
    WARNING
  }

  private final Severity severity;
  private final String template;

  Problem(String what, String fix) {
    this(Severity.ERROR, what, fix);
  }

  Problem(Severity severity, String what, String fix) {
    this.severity = severity;
    template = what + "\n  fix: " + fix;
  }

  /** The name that messages begin with, such as {@code ConditionMayRun}. */
  public String code() {
    return this == UNSET_KEY_ON_PATH
        ? UNSET_KEY.code()
        : Stream.of(name().split("_", -1))
            .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
            .collect(Collectors.joining());
  }

  /** Whether code that another processor has yet to generate could make it go away. */
  public boolean mayResolveLater() {
    return this == UNKNOWN_NAME || this == NOT_CONSTANT || this == CONDITION_NOT_PROVED;
  }

  Message says(String what, String fix) {
    return new Message(this, what, fix);
  }

  public Finding at(Origin origin, Object... details) {
    return new Finding(this, origin, String.format(Locale.ROOT, template, details), List.of());
  }

  /** The finding, as an exception for code that cannot go on. */
  public Rejection reject(Origin origin, Object... details) {
    return new Rejection(at(origin, details));
  }

  public boolean isWarning() {
    return severity == Severity.WARNING;
  }

  /** Whether these keys of a {@code @SuppressWarnings} silence it. */
  public boolean isSilencedBy(List<String> suppressed) {
    return severity != Severity.ERROR
        && (suppressed.contains("espalier:" + code())
            || (isWarning() && suppressed.contains("espalier")));
  }
}

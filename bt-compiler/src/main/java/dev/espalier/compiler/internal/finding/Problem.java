package dev.espalier.compiler.internal.finding;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Everything that the processor can report. Each has a stable code, an entry in
 * docs/diagnostics.md, and one {@link Message} or more.
 */
public enum Problem {
  CONDITION_MAY_RUN,
  CONDITION_NOT_PROVED,
  ACTION_AS_CONDITION,
  CONDITION_AS_ACTION,
  IMPURE_TEST,
  BAD_SIGNATURE,
  UNKNOWN_HOOK_TARGET,
  BAD_LEAF,
  ALLOCATES(Severity.HAZARD),
  INACCESSIBLE,
  UNKNOWN_NAME,
  AMBIGUOUS_CALL,
  MISREAD,
  UNCONFIRMED,
  UNSUPPORTED_SYNTAX,
  NOT_CONSTANT,
  RESULT_DROPPED,
  BAD_COUNT,
  BAD_CHILDREN,
  MISSING_CASE,
  DUPLICATE_CASE,
  RECURSIVE_SUBTREE,
  TREE_TOO_LARGE,
  BAD_TREE_NAME,
  NO_SOURCE,
  UNKNOWN_GUARD,
  UNKNOWN_EXEMPTION,
  CONTRACT_LOST,
  GUARD_BROKEN,
  RESOURCE_CONFLICT,
  OVER_BUDGET,
  NO_BUDGET,
  CONDITION_SIDE_EFFECT(Severity.WARNING),
  CONDITION_TOO_HEAVY(Severity.WARNING),
  ACTION_BLOCKS(Severity.WARNING),
  RESTARTS_EVERY_TICK(Severity.WARNING),
  RESTARTS_ON_FAILURE(Severity.HAZARD),
  FALLS_THROUGH(Severity.WARNING),
  UNREACHABLE_CHILD(Severity.WARNING),
  CANNOT_FAIL(Severity.WARNING),
  TIMEOUT_NEVER_FIRES(Severity.WARNING),
  THRESHOLD_UNREACHABLE(Severity.WARNING),
  CONDITION_IN_RACE(Severity.WARNING),
  MISSING_HALT_HOOK(Severity.WARNING),
  SIMILAR_RESOURCES(Severity.WARNING),
  STALE_TREE(Severity.WARNING),
  UNWATCHED_XML(Severity.WARNING),
  BAD_XML,
  XML_NOT_FOUND,
  XML_CYCLE,
  UNKNOWN_TREE,
  UNKNOWN_NODE,
  AMBIGUOUS_NODE,
  UNKNOWN_PORT,
  BAD_PORT,
  TYPE_CLASH,
  UNSET_KEY,
  /** It shares its code with the error, for which no path sets the key. */
  UNSET_KEY_ON_PATH(Severity.WARNING),
  UNKNOWN_RELEASE,
  NO_EFFECT(Severity.WARNING),
  DIFFERS_FROM_LIBRARY(Severity.WARNING),
  BAD_SCRIPT,
  CANNOT_WRITE,
  INTERNAL_ERROR;

  /** What a problem does to the build. */
  public enum Severity {
    ERROR,
    /** An error that the user may accept, by its own code alone. */
    HAZARD,
    /** It can be silenced, and does not keep its tree from being compiled. */
    WARNING
  }

  private final Severity severity;

  Problem() {
    this(Severity.ERROR);
  }

  Problem(Severity severity) {
    this.severity = severity;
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

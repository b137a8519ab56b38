package dev.espalier.processor.internal.body;

import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.processor.internal.resolve.Scope;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A reason why a value may be RUNNING.
 *
 * @param parameter the index of the parameter whose value it is, or -1
 * @param reason why nothing is known about it; none if it is plainly RUNNING
 */
record RunningReason(Scope scope, Tree at, int parameter, @Nullable String reason, String fix) {
  static final String COMPARE =
      "return boolean, or test the value first: s == Status.SUCCESS ? Status.SUCCESS : Status.FAILURE.";

  static Set<RunningReason> running(Scope scope, Tree at) {
    return Set.of(new RunningReason(scope, at, -1, null, ""));
  }

  static Set<RunningReason> unknown(Scope scope, Tree at, String reason, String fix) {
    return Set.of(new RunningReason(scope, at, -1, reason, fix));
  }

  static Set<RunningReason> union(Set<RunningReason> some, Set<RunningReason> others) {
    Set<RunningReason> all = new LinkedHashSet<>(some);
    all.addAll(others);
    return all;
  }

  Finding finding(String condition) {
    Origin origin = scope.origin(at);
    return reason == null
        ? Problem.CONDITION_MAY_RUN.at(origin, condition)
        : Problem.CONDITION_NOT_PROVED.at(origin, condition, reason, fix);
  }

  /** A doubt is its place, however often an analysis comes by. */
  @Override
  public boolean equals(Object other) {
    return other instanceof RunningReason reason && reason.at.equals(at);
  }

  @Override
  public int hashCode() {
    return at.hashCode();
  }
}

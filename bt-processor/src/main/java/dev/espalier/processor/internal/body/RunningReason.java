package dev.espalier.processor.internal.body;

import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.processor.internal.resolve.Scope;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * A reason why a value may be RUNNING.
 *
 * @param name what the message names besides the condition
 * @param parameter the index of the parameter whose value it is, or -1
 */
record RunningReason(Message message, Scope scope, Tree at, CharSequence name, int parameter) {
  static Set<RunningReason> of(Message message, Scope scope, Tree at) {
    return of(message, scope, at, "");
  }

  static Set<RunningReason> of(Message message, Scope scope, Tree at, CharSequence name) {
    return Set.of(new RunningReason(message, scope, at, name, -1));
  }

  static Set<RunningReason> union(Set<RunningReason> some, Set<RunningReason> others) {
    Set<RunningReason> all = new LinkedHashSet<>(some);
    all.addAll(others);
    return all;
  }

  Finding finding(CharSequence condition) {
    return message.at(scope.origin(at), condition, name);
  }

  /** One place gives one reason, however often the analysis passes it. */
  @Override
  public boolean equals(Object other) {
    return other instanceof RunningReason reason && reason.at.equals(at);
  }

  @Override
  public int hashCode() {
    return at.hashCode();
  }
}

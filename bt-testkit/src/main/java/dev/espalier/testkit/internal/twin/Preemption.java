package dev.espalier.testkit.internal.twin;

import dev.espalier.compiler.NodeInfo;
import dev.espalier.testkit.internal.NameIndex;
import dev.espalier.testkit.internal.Phrases;
import dev.espalier.testkit.internal.twin.TraceEvent.What;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A node halts a running child, and is not just passing on a halt of its own.
 *
 * @param cause in a reactive node, the earlier child that takes over; otherwise the node itself
 */
public record Preemption(NodeInfo cause, NodeInfo victim) {

  /** Those that the children's possible results allow. */
  public static List<Preemption> possibleAt(NodeInfo parent) {
    return parent.children().stream()
        .flatMap(child -> child.haltedBy().stream().map(cause -> new Preemption(cause, child)))
        .toList();
  }

  /** Those that happened. A halt is its parent's doing if the parent goes on to a result. */
  public static List<Preemption> in(List<TraceEvent> steps) {
    if (steps.stream().noneMatch(step -> step.what() == What.HALT)) {
      return List.of();
    }
    List<Preemption> happened = new ArrayList<>();
    Map<NodeInfo, List<Preemption>> pending = new HashMap<>();
    Map<NodeInfo, NodeInfo> turn = new HashMap<>();
    for (TraceEvent step : steps) {
      NodeInfo at = step.at();
      NodeInfo parent = at.parent();
      if (step.what() == What.START) {
        continue;
      }
      List<Preemption> own = pending.remove(at);
      turn.remove(at);
      if (own != null && step.what().isResult()) {
        happened.addAll(own);
      }
      if (parent == null) {
        continue;
      }
      if (step.what() == What.HALT) {
        NodeInfo cause =
            parent.kind().isReactive() ? turn.getOrDefault(parent, parent.child(0)) : parent;
        pending.computeIfAbsent(parent, key -> new ArrayList<>()).add(new Preemption(cause, at));
      } else if (parent.kind().isReactive()) {
        What onward = parent.kind().movesOnAtFailure() ? What.FAILURE : What.SUCCESS;
        boolean passes =
            (step.what() == onward
                    || step.what() == What.SKIP
                    || (step.what() == What.REFUSAL && onward == What.FAILURE))
                && at.number() + 1 < parent.number();
        turn.put(parent, passes ? parent.child(at.index() + 1) : at);
      }
    }
    return happened;
  }

  public String text(NameIndex<NodeInfo> names) {
    return Phrases.placed(cause, names) + " halts " + Phrases.placed(victim, names);
  }
}

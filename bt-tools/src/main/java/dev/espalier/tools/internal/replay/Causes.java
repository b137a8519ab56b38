package dev.espalier.tools.internal.replay;

import dev.espalier.compiler.KindInfo;
import dev.espalier.runtime.Outline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the cause of each halt in one step. A node that goes down with its parent shares the
 * parent's cause. For any other, the parent decided, on what its last child had just told it.
 */
final class Causes {
  private record Reason(int node, String text) {}

  private final Outline tree;
  private final List<NodeEvent> events;
  private final Map<Integer, Character> before;

  private Causes(Outline tree, List<NodeEvent> events, Map<Integer, Character> before) {
    this.tree = tree;
    this.events = events;
    this.before = before;
  }

  /**
   * The causes, in the order of their first halts.
   *
   * @param before the results of the tick before
   */
  static List<Step.Cause> of(
      Outline tree, List<NodeEvent> events, Map<Integer, Character> before, boolean between) {
    Reason[] reasons = new Causes(tree, events, before).reasons(between);
    Map<Reason, List<Integer>> halted = new LinkedHashMap<>();
    for (int at = 0; at < reasons.length; at++) {
      if (reasons[at] != null) {
        halted.computeIfAbsent(reasons[at], key -> new ArrayList<>()).add(events.get(at).node());
      }
    }
    return halted.entrySet().stream()
        .map(cause -> new Step.Cause(cause.getKey().node, cause.getKey().text, cause.getValue()))
        .toList();
  }

  /** It goes backwards, because a parent's halt comes after those of its children. */
  private Reason[] reasons(boolean between) {
    int[] throwers = throwers();
    Reason[] reasons = new Reason[events.size()];
    Map<Integer, Reason> goingDown = new HashMap<>();
    Map<Integer, Reason> decided = new HashMap<>();
    int afterHalts = events.size();
    for (int at = events.size() - 1; at >= 0; at--) {
      int node = events.get(at).node();
      int parent = tree.parent(node);
      if (events.get(at).letter() != NodeEvent.HALTED) {
        goingDown.remove(node);
        decided.clear();
        afterHalts = at;
        continue;
      }
      if (between) {
        reasons[at] = new Reason(-1, "the tree was halted between ticks");
      } else if (throwers[at] >= 0) {
        reasons[at] = new Reason(throwers[at], "threw");
      } else if (parent < 0) {
        reasons[at] = new Reason(-1, "a halt was requested during the tick");
      } else {
        int halt = at;
        int next = afterHalts;
        reasons[at] =
            goingDown.containsKey(parent)
                ? goingDown.get(parent)
                : decided.computeIfAbsent(parent, key -> decision(parent, halt, next));
      }
      if (throwers[at] < 0 || between) {
        goingDown.put(node, reasons[at]);
      }
    }
    return reasons;
  }

  /** For each event, the node whose throw is being handled, or -1. A failOn's result ends that. */
  private int[] throwers() {
    int[] throwers = new int[events.size()];
    int thrower = -1;
    for (int at = 0; at < throwers.length; at++) {
      NodeEvent event = events.get(at);
      if (event.letter() == NodeEvent.THREW && thrower < 0) {
        thrower = event.node();
      } else if (event.letter() == NodeEvent.FAILED && kind(event.node()).catchesThrows()) {
        thrower = -1;
      }
      throwers[at] = thrower;
    }
    return throwers;
  }

  private Reason decision(int parent, int halt, int afterHalts) {
    int last = halt - 1;
    while (last >= 0 && events.get(last).letter() == NodeEvent.HALTED) {
      last--;
    }
    int child = last < 0 ? -1 : childOf(parent, events.get(last).node());
    boolean movedOn = child < 0 || passesOn(parent, events.get(last));
    if (movedOn && kind(parent).isReactive() && afterHalts < events.size()) {
      // An action halts its rival just before it starts, so nothing of it shows before the halt.
      int starter = events.get(afterHalts).node();
      if (tree.parent(starter) == parent) {
        return new Reason(starter, "took over");
      }
    }
    if (child < 0 || kind(parent).isCustom()) {
      return ownDecision(parent);
    }
    // Any test that a priorities node has asked may be the one that changed.
    return within(kind(parent).ranksBranches() ? parent : child, last);
  }

  private boolean passesOn(int parent, NodeEvent event) {
    char onward = kind(parent).movesOnAtFailure() ? NodeEvent.FAILED : NodeEvent.SUCCEEDED;
    return tree.parent(event.node()) == parent
        && (event.letter() == onward || event.letter() == NodeEvent.SKIPPED);
  }

  private Reason ownDecision(int node) {
    String choice = kind(node).readsCase() ? "chose another case" : "decided so";
    return new Reason(node, kind(node).limitsTime() ? "ran out" : choice);
  }

  /** The last leaf in a subtree that changed its result, or else the last that gave one. */
  private Reason within(int top, int last) {
    Reason unchanged = null;
    for (int at = last; at >= 0; at--) {
      NodeEvent event = events.get(at);
      int node = event.node();
      if (event.letter() != NodeEvent.HALTED && node != top && childOf(top, node) < 0) {
        break;
      }
      if (event.letter() != NodeEvent.SUCCEEDED && event.letter() != NodeEvent.FAILED) {
        continue;
      }
      boolean changed = before.getOrDefault(node, event.letter()) != event.letter();
      if (tree.children(node).length == 0) {
        if (changed) {
          return result(event, "became");
        }
        unchanged = unchanged == null ? result(event, "was") : unchanged;
      } else if (changed && timedOut(at)) {
        return ownDecision(node);
      }
    }
    return unchanged != null ? unchanged : new Reason(top, "took over");
  }

  private boolean timedOut(int at) {
    return at > 0
        && kind(events.get(at).node()).limitsTime()
        && events.get(at - 1).letter() == NodeEvent.HALTED;
  }

  private Reason result(NodeEvent event, String verb) {
    boolean succeeded = event.letter() == NodeEvent.SUCCEEDED;

    return new Reason(
        event.node(),
        kind(event.node()).isTest() ? verb + " " + succeeded : succeeded ? "succeeded" : "failed");
  }

  /** The child of a parent under which a node lies, or -1. */
  private int childOf(int parent, int node) {
    int child = node;
    while (child >= 0 && tree.parent(child) != parent) {
      child = tree.parent(child);
    }
    return child;
  }

  private KindInfo kind(int node) {
    return KindInfo.of(tree.kind(node));
  }
}

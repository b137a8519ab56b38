package dev.espalier.processor.oracle;

import static dev.espalier.processor.oracle.Result.K;
import static dev.espalier.processor.oracle.Result.R;

import dev.espalier.annotations.Handover;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** The rule of a reactive sequence or fallback, and its handover. */
final class Reactive {
  /** One bit for each node below this one: the actions that have been tried. */
  final long[] tried;

  private final long[] startedInThisTick;
  private final Node node;

  /**
   * The child that is being ticked right now, or null. It stays if the tick is abandoned, so a
   * catch in that child still takes over from a later one.
   */
  private Node ticking;

  Reactive(Node node, int nodesBelow) {
    this.node = node;
    tried = new long[nodesBelow / 64 + 1];
    startedInThisTick = new long[tried.length];
  }

  Result tick(Result onward) {
    Arrays.fill(startedInThisTick, 0);
    Result outcome = K;
    for (int place = 0; place < node.size(); place++) {
      Result result = tickChild(node.child(place));
      if (result == onward) {
        outcome = onward;
      } else if (result != K) {
        if (result == R) {
          passTurnTo(place);
        }
        return result;
      }
    }
    return outcome;
  }

  void end() {
    ticking = null;
    Arrays.fill(tried, 0);
  }

  private Result tickChild(Node child) {
    ticking = child;
    Result result = child.tick();
    ticking = null;
    return result;
  }

  private void passTurnTo(int place) {
    node.haltChildrenBut(node.child(place));
    if (place != node.cursor) {
      Arrays.fill(tried, 0);
    }
    node.cursor = place;
    Arrays.setAll(tried, word -> tried[word] | startedInThisTick[word]);
  }

  /** Comes just before an action starts. The innermost reactive node goes first. */
  static void handOverTo(Node action) {
    if (action.tree.handover == Handover.START_FIRST) {
      return;
    }
    for (Node step = action; step.parent != null; step = step.parent) {
      Reactive above = step.parent.reactive;
      if (above != null && above.ticking == step && above.isClaimedBy(action)) {
        above.makeWayFor(action);
      }
      if (above != null && above.ticking == step && action.tree.users.contains(action.name)) {
        after(step).stream().filter(Reactive::holdsResource).forEach(Node::halt);
      }
    }
  }

  /** A user runs in it, or a halt would call one. */
  private static boolean holdsResource(Node node) {
    Set<String> users = node.tree.users;
    boolean isDue =
        node.kind == Kind.TRY_CATCH_ON_HALT
            && node.count > 0
            && node.cursor < node.size() - 1
            && node.child(node.size() - 1).spec.nodes().map(Spec::name).anyMatch(users::contains);
    return node.active
        && (users.contains(node.name)
            || isDue
            || node.children.stream().anyMatch(Reactive::holdsResource));
  }

  private void makeWayFor(Node action) {
    int bit = action.index - node.index;
    if ((tried[bit / 64] & 1L << bit) == 0) {
      after(ticking).forEach(Node::halt);
    }
    startedInThisTick[bit / 64] |= 1L << bit;
  }

  private boolean isClaimedBy(Node action) {
    if (action.kind.isLongAction()) {
      return true;
    }
    for (Node step = action; step.parent != node; step = step.parent) {
      if (isSideStep(step)) {
        return false;
      }
    }
    return node.kind == Kind.REACTIVE_FALLBACK;
  }

  private static boolean isSideStep(Node step) {
    return switch (step.parent.kind) {
      case FORCE_FAILURE, INVERT -> true;
      case SEQUENCE,
          REACTIVE_SEQUENCE,
          ASYNC_SEQUENCE,
          SEQUENCE_WITH_MEMORY,
          PIPELINE_SEQUENCE,
          NONBLOCKING_SEQUENCE ->
          after(step).stream().anyMatch(Reactive::isTest);
      // The step itself holds an action, so it is never the test.
      case RANDOM_SEQUENCE -> step.parent.children.stream().anyMatch(Reactive::isTest);
      default -> false;
    };
  }

  private static boolean isTest(Node child) {
    return child.kind != Kind.SUCCEED && !child.spec.holds(Reactive::acts);
  }

  private static boolean acts(Kind kind) {
    return kind.isInstantAction() || kind.isLongAction() || kind.isControl() || kind == Kind.ON_END;
  }

  private static List<Node> after(Node child) {
    List<Node> siblings = child.parent.children;
    return siblings.subList(siblings.indexOf(child) + 1, siblings.size());
  }
}

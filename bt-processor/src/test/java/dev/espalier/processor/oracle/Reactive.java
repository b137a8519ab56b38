package dev.espalier.processor.oracle;

import static dev.espalier.processor.oracle.Result.F;
import static dev.espalier.processor.oracle.Result.K;
import static dev.espalier.processor.oracle.Result.R;
import static dev.espalier.processor.oracle.Result.S;

import dev.espalier.annotations.Handover;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The rule of a reactive sequence or fallback, and its handover. */
final class Reactive {
  private final Node node;

  /**
   * The child that is being ticked right now, or null. It stays if the tick is abandoned, so a
   * catch in that child still takes over from a later one.
   */
  private Node ticking;

  Reactive(Node node) {
    this.node = node;
  }

  Result tick(Result onward) {
    Result outcome = K;
    for (int place = 0; place < node.size(); place++) {
      Result result = tickChild(node.child(place));
      if (result == onward) {
        outcome = onward;
      } else if (result != K) {
        if (result == R) {
          node.haltChildrenBut(node.child(place));
        }
        return result;
      }
    }
    return outcome;
  }

  void end() {
    ticking = null;
  }

  private Result tickChild(Node child) {
    ticking = child;
    Result result = child.tick();
    ticking = null;
    return result;
  }

  /** Comes just before an action starts. The innermost reactive node goes first. */
  static void handOverTo(Node action) {
    if (action.tree.handover == Handover.START_FIRST) {
      return;
    }
    boolean isUser = action.tree.users.contains(action.name);
    List<Node> failOns = new ArrayList<>();
    for (Node step = action; step.parent != null; step = step.parent) {
      Reactive above = step.parent.reactive;
      if (step.kind == Kind.FAIL_ON) {
        failOns.add(step);
      }
      if (above == null || above.ticking != step) {
        continue;
      }
      failOns.forEach(failOn -> failOn.count = 1);
      for (Node later : after(step)) {
        // With one resource, a user has nothing to fear only from a child without any action.
        boolean isClaimed =
            above.isClaimedBy(action)
                && later.spec.holds(Kind::cleansUp)
                && (!isUser || later.spec.holds(Reactive::moves));
        if (isClaimed || (isUser && holdsResource(later))) {
          later.halt();
        }
      }
      failOns.forEach(failOn -> failOn.count = 0);
    }
  }

  private static boolean moves(Kind kind) {
    return kind.isControl()
        ? kind.cleansUp()
        : acts(kind) && kind != Kind.SLEEP && kind != Kind.SLEEP_READ;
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

  private boolean isClaimedBy(Node action) {
    if (action.kind.isLongAction() || surelyEnds(action)) {
      return true;
    }
    for (Node step = action; step.parent != node; step = step.parent) {
      if (isSideStep(step)) {
        return false;
      }
    }
    return node.kind == Kind.REACTIVE_FALLBACK;
  }

  /** Whether the success of an instant action surely ends this node. */
  private boolean surelyEnds(Node action) {
    Result result = S;
    for (Node step = action; step.parent != node && result != null; step = step.parent) {
      result =
          switch (step.parent.kind) {
            case INVERT -> result == S ? F : S;
            case FORCE_SUCCESS -> S;
            case FORCE_FAILURE -> F;
            case PRIORITIES, WEIGHTED, FAIL_ON -> result;
            case SEQUENCE, REACTIVE_SEQUENCE -> through(after(step), result, S);
            case FALLBACK, REACTIVE_FALLBACK -> through(after(step), result, F);
            default -> null;
          };
    }
    return result == (node.kind == Kind.REACTIVE_FALLBACK ? S : F);
  }

  private static Result through(List<Node> next, Result result, Result onward) {
    return result != onward || next.isEmpty()
        ? result
        : through(next.subList(1, next.size()), onlyResult(next.get(0)), onward);
  }

  private static Result onlyResult(Node child) {
    return switch (child.kind) {
      case SUCCEED, VOID -> S;
      case FAIL -> F;
      case FORCE_SUCCESS -> endsInCall(child.child(0)) ? S : null;
      case FORCE_FAILURE -> endsInCall(child.child(0)) ? F : null;
      default -> null;
    };
  }

  private static boolean endsInCall(Node leaf) {
    return leaf.kind == Kind.PURE_TEST
        ? endsInCall(leaf.child(0))
        : leaf.kind == Kind.CONDITION || leaf.kind.isInstantAction();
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
    return child.kind != Kind.SUCCEED
        && child.kind != Kind.WAIT_UNTIL
        && !child.spec.holds(Reactive::acts);
  }

  private static boolean acts(Kind kind) {
    return kind.isInstantAction() || kind.isLongAction() || kind.isControl() || kind == Kind.ON_END;
  }

  private static List<Node> after(Node child) {
    List<Node> siblings = child.parent.children;
    return siblings.subList(siblings.indexOf(child) + 1, siblings.size());
  }
}

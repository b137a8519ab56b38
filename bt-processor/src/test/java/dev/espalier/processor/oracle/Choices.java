package dev.espalier.processor.oracle;

import static dev.espalier.processor.oracle.Result.F;
import static dev.espalier.processor.oracle.Result.S;

/** The rules of the nodes that choose a branch. */
final class Choices {
  private Choices() {}

  static Result when(Node node, boolean starting) {
    if (starting) {
      node.cursor = node.test() ? 0 : 1;
    }
    return node.cursor < node.size() ? node.child(node.cursor).tick() : S;
  }

  static Result ifThenElse(Node node) {
    return branch(node, node.child(0).tickUnlessFinished());
  }

  static Result whileDoElse(Node node) {
    return branch(node, node.child(0).tickHeld());
  }

  static Result switchOn(Node node) {
    // An otherwise has one value more to take: null.
    int values = node.kind == Kind.SWITCH_OTHERWISE ? node.size() + 1 : node.size();
    return choose(node, Math.min(node.tree.world.read(node.name, values), node.size() - 1));
  }

  static Result priorities(Node node) {
    int place = 0;
    for (; place + 1 < node.size(); place += 2) {
      boolean isLatched =
          (node.spec.number(0) >> place / 2 & 1) != 0 && node.child(place + 1).active;
      if (isLatched || node.child(place).tick() == S) {
        return choose(node, place + 1);
      }
    }
    return place < node.size() ? choose(node, place) : F;
  }

  static Result weighted(Node node, boolean starting) {
    if (starting) {
      node.cursor = node.tree.choices.pick(node.spec.numbers());
    }
    return node.child(node.cursor).tick();
  }

  private static Result branch(Node node, Result verdict) {
    if (!verdict.decides()) {
      return verdict;
    }
    int place = verdict == S ? 1 : 2;
    return place < node.size() ? choose(node, place) : F;
  }

  private static Result choose(Node node, int place) {
    node.haltChildrenBut(node.child(place));
    return node.child(place).tick();
  }
}

package dev.espalier.processor.front.xml.bind;

import dev.espalier.processor.finding.Limits;
import dev.espalier.processor.front.xml.read.Builtin;
import dev.espalier.processor.front.xml.read.Outline;
import dev.espalier.processor.model.Detail;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Kind;
import dev.espalier.processor.model.Leaf;
import dev.espalier.processor.model.Node;
import dev.espalier.processor.model.Origin;
import dev.espalier.processor.model.Outcome;
import java.util.List;

/** Makes the nodes that one XML element is spelled out in. */
final class Shapes {
  private final Outline node;

  Shapes(Outline node) {
    this.node = node;
  }

  /** A condition that calls nothing of the user's, and so needs no budget. */
  static Node test(String name, Expr test, Origin origin) {
    return Node.leaf(Kind.CONDITION, Leaf.inline(name, test, Leaf.Result.BOOLEAN, false), origin);
  }

  Node test(Expr test) {
    return test(node.name().orElse(node.id()), test, node.origin());
  }

  Node isOn(Cell flag) {
    return test(flag.name, flag.read().expr(), node.origin());
  }

  /** The node that stands for the element, and so has its name. */
  Node named(Kind kind, Detail detail, List<Node> children) {
    boolean isPlain =
        !node.isSubtree()
            && (detail instanceof Leaf
                || detail instanceof Detail.Control
                || node.builtin().flatMap(Builtin::kind).isPresent());
    return Limits.check(
        new Node(
            kind, detail, node.name().orElse(isPlain ? null : node.id()), children, node.origin()));
  }

  Node of(Kind kind, Node... children) {
    return of(kind, Detail.NONE, children);
  }

  Node of(Kind kind, Detail detail, Node... children) {
    return Limits.check(new Node(kind, detail, null, List.of(children), node.origin()));
  }

  /** Succeeds or fails, after the effects. */
  Node effects(Kind result, List<Expr> effects) {
    return of(result, effects.isEmpty() ? Detail.NONE : new Detail.Effects(effects));
  }

  /**
   * The node, with these effects before each of its activations. Unlike a sequence, it can skip.
   */
  Node after(List<Node> effects, Node then) {
    return effects.isEmpty()
        ? then
        : of(Kind.IF_THEN_ELSE, of(Kind.SEQUENCE, effects.toArray(Node[]::new)), then);
  }

  Node constant(Outcome outcome) {
    return switch (outcome) {
      case SUCCESS -> of(Kind.SUCCEED);
      case FAILURE -> of(Kind.FAIL);
      case SKIPPED -> of(Kind.SKIP);
      case RUNNING -> of(Kind.UNTIL_FAILURE, of(Kind.SUCCEED));
    };
  }

  /** Starts the child if the test passes, and otherwise gives the outcome. */
  Node gate(Node test, Node child, Outcome otherwise) {
    return named(
        Kind.IF_THEN_ELSE,
        Detail.NONE,
        otherwise == Outcome.RUNNING
            ? List.of(of(Kind.WAIT_UNTIL, test), child)
            : List.of(test, child, constant(otherwise)));
  }
}

package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.Limits;
import dev.espalier.compiler.internal.kind.Answer;
import dev.espalier.compiler.internal.kind.Branch;
import dev.espalier.compiler.internal.kind.Call;
import dev.espalier.compiler.internal.kind.Chain;
import dev.espalier.compiler.internal.kind.Mapping;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.xml.Builtin;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.List;

/** Makes the nodes that one XML element is spelled out in. */
record NodeFactory(XmlNode node) {

  /** A condition that calls nothing of the user's, and so needs no budget. */
  static TreeNode test(String name, Expr test, Origin origin) {
    return TreeNode.leaf(
        Call.CONDITION, Leaf.inline(name, test, Leaf.Result.BOOLEAN, false), origin);
  }

  TreeNode test(Expr test) {
    return test(node.name().orElse(node.id()), test, node.origin());
  }

  TreeNode isOn(Cell flag) {
    return test(flag.name, flag.read().expr(), node.origin());
  }

  /** The node that stands for the element, and so has its name. */
  TreeNode named(Kind kind, Detail detail, List<TreeNode> children) {
    boolean isPlain =
        !node.isSubtree()
            && (detail instanceof Leaf
                || detail instanceof Detail.Control
                || node.builtin().flatMap(Builtin::traits).isPresent());
    String label = node.name().orElse(isPlain ? null : node.id());
    return Limits.check(new TreeNode(kind, detail, label, children, node.origin()));
  }

  TreeNode of(Kind kind, TreeNode... children) {
    return of(kind, Detail.NONE, children);
  }

  TreeNode of(Kind kind, Detail detail, TreeNode... children) {
    return Limits.check(new TreeNode(kind, detail, null, List.of(children), node.origin()));
  }

  /** Succeeds or fails, after the effects. */
  TreeNode effects(boolean succeeds, List<Expr> effects) {
    return of(succeeds ? Answer.SUCCEED : Answer.FAIL, detail(effects));
  }

  TreeNode set(Cell flag, boolean value) {
    return effects(true, List.of(flag.write(Expr.literal(value))));
  }

  /** The element as a node that succeeds after the effects. */
  TreeNode script(List<Expr> effects) {
    return named(Answer.SUCCEED, detail(effects), List.of());
  }

  /** The element as a node that only passes on the result of its child. */
  TreeNode wrap(Detail detail, List<TreeNode> child) {
    return named(Chain.SEQUENCE, detail, child);
  }

  TreeNode inOrder(TreeNode... steps) {
    return of(Chain.SEQUENCE, steps);
  }

  /** A test that is asked once, and one or two branches. */
  TreeNode choice(TreeNode... children) {
    return of(Branch.IF_THEN_ELSE, children);
  }

  /** The node, with these effects before each activation. Unlike a sequence, it can skip. */
  TreeNode after(List<TreeNode> effects, TreeNode then) {
    return effects.isEmpty() ? then : choice(inOrder(effects.toArray(TreeNode[]::new)), then);
  }

  TreeNode constant(Outcome outcome) {
    return switch (outcome) {
      case SUCCESS -> of(Answer.SUCCEED);
      case FAILURE -> of(Answer.FAIL);
      case SKIPPED -> of(Answer.SKIP);
      case RUNNING -> of(Mapping.UNTIL_FAILURE, of(Answer.SUCCEED));
    };
  }

  /** Starts the child if the test passes, and otherwise gives the outcome. */
  TreeNode gate(TreeNode test, TreeNode child, Outcome otherwise) {
    if (otherwise == Outcome.RUNNING) {
      return named(Branch.IF_THEN_ELSE, Detail.NONE, List.of(of(Mapping.WAIT_UNTIL, test), child));
    }
    return named(Branch.IF_THEN_ELSE, Detail.NONE, List.of(test, child, constant(otherwise)));
  }

  private static Detail detail(List<Expr> effects) {
    return effects.isEmpty() ? Detail.NONE : new Detail.Effects(effects);
  }
}

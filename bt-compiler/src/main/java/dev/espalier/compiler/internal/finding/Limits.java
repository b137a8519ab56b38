package dev.espalier.compiler.internal.finding;

import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.TreeNode;

/**
 * The limits on a tree's size. They are checked as nodes are put together, so that nothing too
 * large is ever expanded.
 */
public final class Limits {
  private Limits() {}

  public static TreeNode check(TreeNode node) {
    check(node.size(), node.depth(), node.origin());
    return node;
  }

  public static void check(long size, int depth, Origin at) {
    if (size > TreeNode.MAX_SIZE) {
      throw Problem.TREE_TOO_LARGE.reject(
          at, "With its subtrees expanded, this tree has more than 20,000 nodes.");
    } else if (depth > TreeNode.MAX_DEPTH) {
      throw Problem.TREE_TOO_LARGE.reject(
          at, "With its subtrees expanded, this tree has more than 200 levels.");
    }
  }

  /** The two fixes are for too few children and for too many. */
  public static void checkChildren(
      String node, int min, int max, int count, Origin at, String add, String group) {
    if (count < min || count > max) {
      String needs =
          max == Traits.MANY
              ? "at least " + min
              : min == max ? "exactly " + min : min + " or " + max;
      throw Problem.BAD_CHILDREN.reject(
          at,
          node,
          needs.endsWith(" 1") ? needs.replace("1", "one child") : needs + " children",
          count,
          count < min ? add : group);
    }
  }
}

package dev.espalier.compiler.internal.finding;

import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Origin;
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
      throw TreeMessages.TOO_MANY_NODES.reject(at);
    } else if (depth > TreeNode.MAX_DEPTH) {
      throw TreeMessages.TOO_MANY_LEVELS.reject(at);
    }
  }

  /** The two fixes are for too few children and for too many. */
  public static void checkChildren(
      String node, int min, int max, int count, Origin at, String add, String group) {
    if (count < min || count > max) {
      String needs =
          max == Kind.MANY ? "at least " + min : min == max ? "exactly " + min : min + " or " + max;
      String children =
          needs.endsWith(" 1") ? needs.replace("1", "one child") : needs + " children";
      throw TreeMessages.BAD_CHILDREN
          .withFix(count < min ? add : group)
          .reject(at, node, children, count);
    }
  }
}

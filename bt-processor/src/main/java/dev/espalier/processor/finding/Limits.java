package dev.espalier.processor.finding;

import dev.espalier.processor.model.Node;
import dev.espalier.processor.model.Origin;

/**
 * The limits on a tree's size. They are checked as nodes are put together, so that nothing too
 * large is ever expanded.
 */
public final class Limits {
  private Limits() {}

  public static Node check(Node node) {
    check(node.size(), node.depth(), node.origin());
    return node;
  }

  public static void check(long size, int depth, Origin at) {
    if (size > Node.MAX_SIZE) {
      throw Problem.TREE_TOO_LARGE.reject(
          at, "With its subtrees expanded, this tree has more than 20,000 nodes.");
    } else if (depth > Node.MAX_DEPTH) {
      throw Problem.TREE_TOO_LARGE.reject(
          at, "With its subtrees expanded, this tree has more than 200 levels.");
    }
  }
}

package dev.espalier.compiler.internal.model;

import java.util.function.Function;

/** A whole tree, ready to be checked and compiled. */
public record TreeModel(
    Target target,
    Occurrence root,
    boolean haltFirst,
    Contract contract,
    InnerCalls innerCalls,
    Origin origin) {
  /** The same with other nodes, as another class. */
  public TreeModel with(Target newTarget, Occurrence newRoot) {
    return new TreeModel(newTarget, newRoot, haltFirst, contract, innerCalls, origin);
  }

  /** The same with the user's code in each node replaced. */
  public TreeModel rewrite(Function<Occurrence, Rewriter> rewriters) {
    TreeNode mapped = root.rewrite(rewriters);
    return mapped.equals(root.node()) ? this : with(target, Occurrence.expand(mapped));
  }
}

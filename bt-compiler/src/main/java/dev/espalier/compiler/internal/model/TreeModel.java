package dev.espalier.compiler.internal.model;

import java.util.function.BiFunction;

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

  /** The same with the leaf of each action changed. */
  public TreeModel mapActions(BiFunction<Occurrence, Leaf, Leaf> change) {
    TreeNode mapped = root.mapActions(change);
    return mapped.equals(root.node()) ? this : with(target, Occurrence.expand(mapped));
  }
}

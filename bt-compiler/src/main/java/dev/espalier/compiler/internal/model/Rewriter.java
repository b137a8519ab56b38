package dev.espalier.compiler.internal.model;

/** Replaces the user's code in one node. {@link Occurrence#rewrite} applies it. */
public interface Rewriter {
  /** What a node needs an expression for. */
  enum Need {
    TIME,
    /** A number of rounds or of items. Where it is replaced, so is the list that it stood for. */
    COUNT,
    /** What picks a branch. Its replacement gives the branch's position. */
    CHOICE,
    /** A constant probability. Its replacement gives the answer. */
    CHANCE,
    EFFECT,
    THROWABLE
  }

  Leaf leaf(Leaf leaf);

  default Expr value(Need need, Expr code) {
    return code;
  }
}

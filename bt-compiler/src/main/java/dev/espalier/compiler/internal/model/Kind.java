package dev.espalier.compiler.internal.model;

/**
 * A kind of node. The package {@code kind} has them all, and no other code asks which one a node
 * is: it asks the kind for a trait. No method has a default, so javac names what a new kind lacks.
 */
public interface Kind {
  /** Whether a node halts a running child, other than by passing on a halt of its own. */
  enum Halting {
    NEVER,
    /** It cannot be ruled out, but depends on more than the results of the children. */
    POSSIBLE,
    /** The node's own rule leads to it, so a thorough test gets there. */
    EXPECTED;

    public static Halting expectedIf(boolean halts) {
      return halts ? EXPECTED : NEVER;
    }

    public Halting orPossibleIf(boolean halts) {
      return this == NEVER && halts ? POSSIBLE : this;
    }
  }

  Traits traits();

  /** Adds what the node can return. It may err towards too much, never too little. */
  Outcomes outcomes(Outcomes node);

  Halting halting(Occurrence node, Occurrence child);
}

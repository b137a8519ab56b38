package dev.espalier.compiler.internal.model;

/**
 * A kind of node. The package {@code kind} has them all, and no other code asks which one a node
 * is: it asks the kind for a trait. No method has a default, so javac names what a new kind lacks.
 */
public interface Kind {
  int MANY = Integer.MAX_VALUE;

  /** What its children are to it. */
  enum Shape {
    LEAF(0, 0),
    BODY(1, 1),
    TEST_AND_BODY(2, 2),
    BODY_AND_REMEDY(2, 2),
    STEPS(1, MANY),
    STEPS_AND_HANDLER(2, MANY),
    TEST_AND_BRANCHES(2, 3),
    BRANCHES(1, MANY),
    /** Tests and branches by turns, and then perhaps one branch without a test. */
    TESTS_AND_BRANCHES(1, MANY),
    PEERS(1, MANY),
    /** The first decides the result. */
    LEADER_AND_PEERS(1, MANY);

    public final int min;
    public final int max;

    Shape(int min, int max) {
      this.min = min;
      this.max = max;
    }
  }

  /** When it starts its children. */
  enum Start {
    /** Each at most once, in order, and in the tick in which its turn comes. */
    PROMPT,
    /** It may put off a start until a later tick. */
    LATE,
    /** It counts rounds of them. */
    REPEATED,
    /** Promptly, but an activation may begin where an earlier one stopped. */
    REMEMBERED,
    /** By random numbers. */
    RANDOM,
    ANY_ORDER,
    /** None waits for another to end. */
    ALL_AT_ONCE
  }

  /** Which children a later tick of an activation goes to. */
  enum Resume {
    RUNNING_CHILD,
    /** It begins again at its first child, or makes its choice again. */
    FIRST_CHILD,
    UNFINISHED_CHILDREN,
    ALL_CHILDREN
  }

  /** What it makes of a child's result. */
  enum Results {
    NEXT_ON_SUCCESS,
    NEXT_ON_FAILURE,
    SAME,
    INVERTED,
    ALWAYS_SUCCESS,
    ALWAYS_FAILURE,
    ONLY_FAILURE,
    ONLY_SUCCESS,
    /** Its state, its time or its other children have a say too. */
    OWN
  }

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

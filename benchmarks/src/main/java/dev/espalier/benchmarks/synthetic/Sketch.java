package dev.espalier.benchmarks.synthetic;

import java.util.ArrayList;
import java.util.List;

/**
 * A tree, from which both the builder's source and gdx-ai's tasks are made.
 *
 * @param leaf which of the methods of its form a leaf calls
 */
record Sketch(Form form, int leaf, List<Sketch> children) {
  /** The nodes that mean the same in both libraries. */
  enum Form {
    /** A condition that is true now and then. */
    EVENT("event", 32),
    /** A condition that is usually true. */
    READY("ready", 16),
    /** An instant action. */
    SET("set", 16),
    /** A long action that never fails. */
    MOVE("move", 16),
    /** A long action that may fail. */
    ATTEMPT("attempt", 16),
    SEQUENCE("sequence", 0),
    FALLBACK("fallback", 0),
    /** A condition and the child that it guards. */
    GUARDED("reactiveSequence", 0),
    /** Guarded children that never fail, and then any child. */
    PRIORITIES("reactiveFallback", 0),
    /** Two children: with more, gdx-ai's can succeed while one in the middle still runs. */
    JOIN("parallel", 0),
    PARALLEL("reactiveParallel", 0),
    INVERT("invert", 0),
    FORCE_SUCCESS("forceSuccess", 0);

    /** The builder's method, or how the names of the leaf methods begin. */
    final String word;

    final int methods;

    Form(String word, int methods) {
      this.word = word;
      this.methods = methods;
    }

    boolean isCondition() {
      return this == EVENT || this == READY;
    }

    boolean isLong() {
      return this == MOVE || this == ATTEMPT;
    }
  }

  static Sketch leaf(Form form, int leaf) {
    return new Sketch(form, leaf, List.of());
  }

  static Sketch of(Form form, Sketch... children) {
    return of(form, List.of(children));
  }

  static Sketch of(Form form, List<Sketch> children) {
    return new Sketch(form, 0, List.copyOf(children));
  }

  /** A sequence of actions that end, and then one that is still running once they have. */
  static Sketch resuming(int earlierSiblings) {
    List<Sketch> steps = new ArrayList<>();
    for (int i = 0; i < earlierSiblings; i++) {
      steps.add(leaf(Form.MOVE, i % Form.MOVE.methods));
    }
    steps.add(leaf(Form.ATTEMPT, 0));
    return of(Form.SEQUENCE, steps);
  }

  boolean isLeaf() {
    return children.isEmpty();
  }

  String method() {
    return form.word + leaf;
  }

  int size() {
    return 1 + children.stream().mapToInt(Sketch::size).sum();
  }
}

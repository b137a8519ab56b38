package dev.espalier.compiler.internal.model;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.model.Kind.Results;
import dev.espalier.compiler.internal.model.Kind.Resume;
import dev.espalier.compiler.internal.model.Kind.Shape;
import dev.espalier.compiler.internal.model.Kind.Start;

/**
 * The description of a kind of node.
 *
 * @param word the name of its builder method, and its name in messages and stored trees
 * @param held how many of its first children are not called again once they have finished, if they
 *     are long actions
 */
public record Traits(
    String word,
    XmlForm xml,
    Parameters parameters,
    Role role,
    Shape shape,
    Start start,
    Resume resume,
    Results results,
    int held) {

  public boolean isReactive() {
    return shape == Shape.STEPS && resume == Resume.FIRST_CHILD;
  }

  /** Whether it is a sequence or fallback that moves on at once, with one child running. */
  public boolean isPlainChain() {
    return shape == Shape.STEPS && start == Start.PROMPT && !isConcurrent();
  }

  /** Whether a step is reached only through those before it. */
  public boolean isOrdered() {
    return start == Start.PROMPT || start == Start.LATE || start == Start.REMEMBERED;
  }

  public boolean isSequence() {
    return shape == Shape.STEPS && results == Results.NEXT_ON_SUCCESS;
  }

  /** Whether several of its children can return RUNNING in one tick. */
  public boolean isConcurrent() {
    return resume == Resume.UNFINISHED_CHILDREN || resume == Resume.ALL_CHILDREN;
  }

  /** Whether it yields between its steps. */
  public boolean yields() {
    return shape == Shape.STEPS && start == Start.LATE;
  }

  public boolean draws() {
    return role == Role.DRAW || start == Start.RANDOM;
  }

  public boolean holds(int child) {
    return child < held;
  }

  /** The child's outcome on which a sequence, fallback or loop moves on. */
  public Outcome onward() {
    return results == Results.NEXT_ON_FAILURE ? FAILURE : SUCCESS;
  }

  /** The node's outcome, where it passes on this one of a child. */
  public Outcome map(Outcome child) {
    return switch (results) {
      case INVERTED -> child.inverted();
      case ALWAYS_SUCCESS -> child == FAILURE ? SUCCESS : child;
      case ALWAYS_FAILURE -> child == SUCCESS ? FAILURE : child;
      case ONLY_FAILURE -> child == FAILURE ? FAILURE : RUNNING;
      case ONLY_SUCCESS -> child == SUCCESS ? SUCCESS : RUNNING;
      case NEXT_ON_SUCCESS, NEXT_ON_FAILURE, SAME, OWN -> child;
    };
  }

  /** The first half of a description. */
  public record Own(String word, XmlForm xml, Parameters parameters, Role role) {
    public Traits ticking(Shape shape, Start start, Resume resume, Results results, int held) {
      return new Traits(word, xml, parameters, role, shape, start, resume, results, held);
    }
  }

  /** Says what the node itself is. How it ticks its children has to follow. */
  public static Own of(String word, XmlForm xml, Parameters parameters, Role role) {
    return new Own(word, xml, parameters, role);
  }
}

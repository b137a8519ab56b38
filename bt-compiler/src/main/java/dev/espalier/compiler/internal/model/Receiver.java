package dev.espalier.compiler.internal.model;

import java.util.List;

/**
 * An object that actions run on, as far as the tree can tell it from others.
 *
 * @param text as a message gives it
 * @param path the steps that lead to it
 * @param types the name of its class or interface, and then those of all supertypes
 */
public record Receiver(String text, List<Step> path, List<String> types, Openness openness) {
  /** Which other types an object of its type can have. */
  public enum Openness {
    FINAL_CLASS,
    CLASS,
    INTERFACE
  }

  /** A field, an index or a call. */
  public record Step(Sort sort, String name) {}

  /** What a step says of the object that it leads to. */
  public enum Sort {
    /** The start of a path from the tree's robot. */
    ROBOT,
    FINAL_FIELD,
    CONSTANT_INDEX,
    /** An index that is known only at run time. */
    INDEX,
    /** Nothing: it is a getter, a variable field or the item of a loop. */
    OTHER
  }

  /** The qualified name of its class or interface. */
  public String type() {
    return types.get(0);
  }

  public boolean isRobot() {
    return path.size() == 1 && path.get(0).sort == Sort.ROBOT;
  }

  /** As a tree that nests its own sees it: some object of that type. */
  public Receiver anywhere() {
    String name = type().replaceAll("\\b[a-z]\\w*\\.", "");
    return new Receiver("a " + name + " in a nested tree", List.of(), types, openness);
  }

  /** The same, but known to be that tree's robot. */
  public Receiver asRobot() {
    return new Receiver(text, List.of(new Step(Sort.ROBOT, "")), types, openness);
  }

  /** An object of this type, in the place of the other. */
  Receiver at(Receiver place) {
    return new Receiver(place.text, place.path, types, openness);
  }

  boolean mayBe(Receiver other) {
    return !liesApartFrom(other) && (mayHaveTypeOf(other) || other.mayHaveTypeOf(this));
  }

  private boolean mayHaveTypeOf(Receiver other) {
    return types.contains(other.type())
        || (other.openness == Openness.INTERFACE && openness != Openness.FINAL_CLASS);
  }

  /** Goes back along both paths for as long as they agree, since parts of two owners are two. */
  private boolean liesApartFrom(Receiver other) {
    boolean isItem = false;
    for (int back = 1; back <= Math.min(path.size(), other.path.size()); back++) {
      Step step = stepBack(back);
      Step rival = other.stepBack(back);
      if (step.sort == Sort.OTHER || rival.sort == Sort.OTHER) {
        return false;
      } else if (step.sort == Sort.FINAL_FIELD || rival.sort == Sort.FINAL_FIELD) {
        if (!step.equals(rival)) {
          // An array often holds what a field holds too, or what another array does.
          return step.sort == rival.sort && !isItem;
        }
        isItem = false;
      } else if (step.sort == Sort.CONSTANT_INDEX
          && rival.sort == Sort.CONSTANT_INDEX
          && !step.equals(rival)
          && stepBack(back + 1).equals(other.stepBack(back + 1))) {
        return true;
      } else {
        isItem = true;
      }
    }
    return false;
  }

  private Step stepBack(int count) {
    return path.get(path.size() - count);
  }
}

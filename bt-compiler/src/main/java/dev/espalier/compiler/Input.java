package dev.espalier.compiler;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a twin asks its robot, at one place in the tree.
 *
 * @param number what the twin's code passes to the robot's method
 * @param cases of a choice: the name of each branch, with {@link #OTHERWISE} for the default; empty
 *     for one that is never chosen
 * @param caseType the canonical name of the type that a switch is over, or nothing
 * @param wanted of a guard that an action asks again: the answer that lets it start
 */
public record Input(
    int number,
    NodeInfo at,
    Sort sort,
    Term term,
    List<String> cases,
    String caseType,
    @Nullable Boolean wanted) {
  public static final String OTHERWISE = "otherwise";

  /** What is asked for, and the robot's method that answers. */
  public enum Sort {
    CONDITION("test"),
    VOID_ACTION("act"),
    INSTANT_ACTION("act"),
    LONG_ACTION("run"),
    TIME("time"),
    COUNT("count"),
    CASE("branch"),
    CONTROL("steer"),
    DECORATOR("steer");

    final String method;

    Sort(String method) {
      this.method = method;
    }

    public boolean isAction() {
      return this == VOID_ACTION || this == INSTANT_ACTION || this == LONG_ACTION;
    }

    public boolean isNumber() {
      return this == TIME || this == COUNT;
    }

    public boolean isOwnNode() {
      return this == CONTROL || this == DECORATOR;
    }
  }
}

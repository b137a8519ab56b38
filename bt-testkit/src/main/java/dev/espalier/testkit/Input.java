package dev.espalier.testkit;

import dev.espalier.compiler.internal.emit.ExprWriter;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.runtime.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a twin asks its script, at one place in the tree.
 *
 * @param number what the twin's code passes to the script
 * @param cases of a switch: the name of each branch, with {@link #OTHERWISE} for the default
 * @param wanted of a guard that an action asks again: the answer that lets it start
 */
record Input(
    int number, Occurrence at, Sort sort, Term term, List<String> cases, @Nullable Boolean wanted) {
  static final String OTHERWISE = "otherwise";

  /** What is asked for. */
  enum Sort {
    CONDITION("a condition", "true or false", true, false),
    VOID_ACTION("an instant action that cannot fail", "only SUCCESS", Status.SUCCESS),
    INSTANT_ACTION("an instant action", "SUCCESS or FAILURE", Status.SUCCESS, Status.FAILURE),
    LONG_ACTION(
        "a long action",
        "RUNNING, SUCCESS or FAILURE",
        Status.RUNNING,
        Status.SUCCESS,
        Status.FAILURE),
    TIME("a time", "a number, in the node's unit", 1.0, 0.0),
    COUNT("a count", "a whole number", 1.0, 2.0, 0.0),
    CASE("the value of a switch", "one of its cases"),
    CONTROL("a control node of your own", "a function, through control(..)"),
    DECORATOR("a decorator of your own", "a function, through decorator(..)");

    private final String what;
    private final String takes;

    @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list of immutable values.
    final List<Object> usual;

    Sort(String what, String takes, Object... usual) {
      this.what = what;
      this.takes = takes;
      this.usual = List.of(usual);
    }

    boolean isAction() {
      return this == VOID_ACTION || this == INSTANT_ACTION || this == LONG_ACTION;
    }

    boolean isNumber() {
      return this == TIME || this == COUNT;
    }

    boolean isOwnNode() {
      return this == CONTROL || this == DECORATOR;
    }
  }

  /** What a test gave, in the form that the script keeps. */
  Object accept(Object value, String name) {
    Object kept = convert(value);
    if (kept == null) {
      throw misfit(
          name, value instanceof String text ? Phrases.quoted(text) : String.valueOf(value));
    }
    return kept;
  }

  IllegalArgumentException misfit(String name, String given) {
    return new IllegalArgumentException(
        String.format(
            "\"%s\" is %s (%s). It takes %s, not %s.",
            name,
            sort.what,
            at.node().origin(),
            sort == Sort.CASE ? "one of " + Phrases.list(cases) : sort.takes,
            given));
  }

  private @Nullable Object convert(Object value) {
    if (sort == Sort.CASE) {
      if (value instanceof Enum<?> constant) {
        String type = at.node().detail(Detail.Cases.class).value().type().toString();
        return type.equals(constant.getDeclaringClass().getCanonicalName())
            ? constant.name()
            : null;
      }
      return cases.contains(String.valueOf(value)) ? String.valueOf(value) : null;
    } else if (value instanceof Number number && sort.isNumber()) {
      double amount = number.doubleValue();
      return (sort == Sort.TIME && Double.isFinite(amount)) || amount == (int) amount
          ? amount
          : null;
    }
    Object result = value;
    if (sort == Sort.CONDITION && (value == Status.SUCCESS || value == Status.FAILURE)) {
      result = value == Status.SUCCESS;
    } else if (sort != Sort.CONDITION
        && sort != Sort.LONG_ACTION
        && value instanceof Boolean passed) {
      result = passed ? Status.SUCCESS : Status.FAILURE;
    }
    return sort.usual.contains(result) ? result : null;
  }

  /** The values that exploration tries unless it is told others. */
  List<Object> usualValues() {
    return sort == Sort.CASE ? List.copyOf(cases) : sort.usual;
  }

  /** A call that would script it. */
  String example(String name) {
    return switch (sort) {
      case CONTROL -> "control(" + Phrases.quoted(name) + ", children -> children.get(0).tick())";
      case DECORATOR -> "decorator(" + Phrases.quoted(name) + ", child -> child.tick())";
      default -> "set(" + Phrases.quoted(name) + ", " + java(usualValues().get(0)) + ")";
    };
  }

  /** A kept value as Java source. */
  static String java(Object value) {
    if (value instanceof Double number && number == number.intValue()) {
      return String.valueOf(number.intValue());
    }
    return value instanceof Status status
        ? "Status." + status
        : ExprWriter.code(Expr.literal(value)).toString();
  }
}

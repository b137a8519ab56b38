package dev.espalier.testkit.internal.twin;

import dev.espalier.compiler.Input;
import dev.espalier.compiler.Input.Sort;
import dev.espalier.compiler.Term;
import dev.espalier.runtime.Status;
import dev.espalier.testkit.internal.Phrases;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values that a test can give to an input. */
public final class InputValues {
  private InputValues() {}

  /** Those that exploration tries unless it is told others. */
  public static List<Object> usual(Input input) {
    return switch (input.sort()) {
      case CONDITION -> List.of(true, false);
      case VOID_ACTION -> List.of(Status.SUCCESS);
      case INSTANT_ACTION -> List.of(Status.SUCCESS, Status.FAILURE);
      case LONG_ACTION -> List.of(Status.RUNNING, Status.SUCCESS, Status.FAILURE);
      case TIME -> List.of(1.0, 0.0);
      case COUNT -> List.of(1.0, 2.0, 0.0);
      case CASE, CONTROL, DECORATOR -> List.copyOf(named(input));
    };
  }

  private static List<String> named(Input input) {
    return input.cases().stream().filter(name -> !name.isEmpty()).toList();
  }

  /** What a test gave, in the form that the script keeps. */
  static Object accept(Input input, Object value, String name) {
    Object kept = convert(input, value);
    if (kept == null) {
      throw misfit(input, name, value instanceof String ? Term.java(value) : String.valueOf(value));
    }
    return kept;
  }

  static IllegalArgumentException misfit(Input input, String name, String given) {
    String takes =
        switch (input.sort()) {
          case CONDITION -> "a condition (%s). It takes true or false";
          case VOID_ACTION -> "an instant action that cannot fail (%s). It takes only SUCCESS";
          case INSTANT_ACTION -> "an instant action (%s). It takes SUCCESS or FAILURE";
          case LONG_ACTION -> "a long action (%s). It takes RUNNING, SUCCESS or FAILURE";
          case TIME -> "a time (%s). It takes a number, in the node's unit";
          case COUNT -> "a count (%s). It takes a whole number";
          case CASE ->
              (input.at().kind().readsCase() ? "the value of a switch" : "a random choice")
                  + " (%s). It takes one of %s";
          case CONTROL ->
              "a control node of your own (%s). It takes a function, through control(..)";
          case DECORATOR ->
              "a decorator of your own (%s). It takes a function, through decorator(..)";
        };
    return new IllegalArgumentException(
        "\"%s\" is %s, not %s."
            .formatted(
                name, takes.formatted(input.at().origin(), Phrases.list(named(input))), given));
  }

  private static @Nullable Object convert(Input input, Object value) {
    Sort sort = input.sort();
    if (sort == Sort.CASE) {
      if (value instanceof Enum<?> constant) {
        return input.caseType().equals(constant.getDeclaringClass().getCanonicalName())
            ? constant.name()
            : null;
      }
      return named(input).contains(String.valueOf(value)) ? String.valueOf(value) : null;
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
    return usual(input).contains(result) ? result : null;
  }

  /** A call that would script it. */
  static String example(Input input, String name) {
    return switch (input.sort()) {
      case CONTROL -> "control(" + Term.java(name) + ", children -> children.get(0).tick())";
      case DECORATOR -> "decorator(" + Term.java(name) + ", child -> child.tick())";
      default -> "set(" + Term.java(name) + ", " + java(usual(input).get(0)) + ")";
    };
  }

  /** A kept value as Java source. */
  public static String java(Object value) {
    if (value instanceof Double number && number == number.intValue()) {
      return String.valueOf(number.intValue());
    }
    return value instanceof Status status ? "Status." + status : Term.java(value);
  }
}

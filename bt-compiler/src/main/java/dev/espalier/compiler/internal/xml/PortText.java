package dev.espalier.compiler.internal.xml;

import dev.espalier.compiler.internal.model.Outcome;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the value of a port as BehaviorTree.CPP does. */
public final class PortText {
  private static final Pattern NUMBER =
      Pattern.compile(
          "[+-]?([0-9]{1,400}(\\.[0-9]{0,400})?|\\.[0-9]{1,400})([eE][+-]?[0-9]{1,4})?");
  private static final Pattern BARE_KEY = Pattern.compile("[\\p{L}_/][\\p{L}\\p{N}_/.-]*");

  private PortText() {}

  /** The key that a value such as <code>{goal}</code> or <code>{=}</code> points to. */
  public static Optional<String> key(String port, String value) {
    String text = value.strip();
    if (text.equals("{=}") || value.equals("=")) {
      return Optional.of(port);
    }
    // Braces around JSON or YAML are text.
    return text.matches("\\{\\s*+([^{}\"':]|:(?!\\s)){1,200}}")
        ? Optional.of(text.substring(1, text.length() - 1).strip())
        : Optional.empty();
  }

  /** Whether format 3 may mean a key by this value, which has no braces. */
  public static boolean isBareKey(String value) {
    return !value.isBlank() && !isNoBareKey(value);
  }

  /** Whether nobody would name a key so: it has braces, or is a number, a list or a phrase. */
  public static boolean isNoBareKey(String value) {
    return !value.isBlank() && (!BARE_KEY.matcher(value).matches() || truth(value).isPresent());
  }

  public static Optional<Boolean> truth(String value) {
    return switch (value.strip()) {
      case "true", "True", "TRUE", "1" -> Optional.of(true);
      case "false", "False", "FALSE", "0" -> Optional.of(false);
      default -> Optional.empty();
    };
  }

  public static Optional<Outcome> outcome(String value) {
    return Stream.of(Outcome.values())
        .filter(outcome -> outcome.name().equals(value.strip()))
        .findFirst();
  }

  public static Optional<Double> real(String value) {
    String text = value.strip().toLowerCase(Locale.ROOT);
    if (text.matches("[+-]?inf(inity)?")) {
      return Optional.of(
          text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
    } else if (text.equals("nan")) {
      return Optional.of(Double.NaN);
    }
    return Optional.of(text)
        .filter(NUMBER.asMatchPredicate())
        .map(Double::valueOf)
        .filter(Double::isFinite);
  }

  /** A whole number that fits a long. {@code 5.0} is one; BehaviorTree.CPP reads 1e3 as 1. */
  public static Optional<Long> whole(String value) {
    try {
      return Optional.of(value.strip())
          .filter(NUMBER.asMatchPredicate())
          .filter(text -> !text.matches(".*[eE].*"))
          .map(text -> new BigDecimal(text).longValueExact());
    } catch (ArithmeticException notWhole) {
      return Optional.empty();
    }
  }

  /** The {@code Long}, {@code Double} or text that version 4 makes of a subtree's literal. */
  public static Object typed(String value) {
    if (!value.equals(value.strip()) || value.startsWith("+")) {
      return value;
    }
    return whole(value)
        .filter(whole -> !value.contains("."))
        .<Object>map(whole -> whole)
        .or(() -> real(value))
        .orElse(value);
  }

  /** The items of a list such as {@code 1;2;3}. */
  public static List<String> items(String value) {
    List<String> items = List.of(value.split(";", -1));
    return items.get(items.size() - 1).isEmpty() ? items.subList(0, items.size() - 1) : items;
  }
}

package dev.espalier.runtime.support;

import dev.espalier.runtime.TickException;

/** Reads the text in a key as BehaviorTree.CPP does, where a number is wanted. */
public final class Texts {
  /** Up to here a double holds every whole number, and so every power of ten. */
  private static final double EXACT = 1e15;

  private Texts() {}

  /** The number, truth value or constant that the text spells. It throws if there is none. */
  public static double number(String text, @Nullable Enum<?>[] constants, String use) {
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return text.equalsIgnoreCase("true") ? 1 : 0;
    }
    double number = numberOrNaN(text, constants);
    if (Double.isNaN(number) && !text.equals("nan")) {
      throw new TickException(use + " needs a number, but got \"" + text + '"');
    }
    return number;
  }

  /** The number or constant that the text spells, or else NaN. */
  @SuppressWarnings("EnumOrdinal") // To a script, a constant is its number.
  public static double numberOrNaN(String text, @Nullable Enum<?>[] constants) {
    for (int i = 0; constants != null && i < constants.length; i++) {
      if (constants[i].name().equals(text)) {
        return constants[i].ordinal();
      }
    }
    return decimal(text);
  }

  /** Whether a Switch takes two texts for the same: as text, or as the numbers that they spell. */
  public static boolean sameCase(String left, String right, @Nullable Enum<?>[] constants) {
    return left.equals(right)
        || Scripts.same(numberOrNaN(left, constants), numberOrNaN(right, constants));
  }

  /** A real as a Switch sees it, which is as text with six decimals. */
  public static double rounded(double real) {
    return Math.abs(real) < 1e9 ? Math.rint(real * 1e6) / 1e6 : real;
  }

  /** The JDK's parser allocates, so it gets only what cannot be computed exactly here. */
  private static double decimal(String text) {
    boolean negative = text.startsWith("-");
    double digits = Double.NaN;
    double scale = 0;
    for (int i = negative ? 1 : 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '.' && scale == 0) {
        scale = 1;
      } else if (isDigit(c)) {
        digits = (Double.isNaN(digits) ? 0 : digits * 10) + (c - '0');
        scale *= 10;
      } else if (!Double.isNaN(digits) && isExponent(text, i)) {
        return Double.parseDouble(text);
      } else {
        return text.equals("inf") ? 1 / 0.0 : text.equals("-inf") ? -1 / 0.0 : Double.NaN;
      }
    }
    return digits > EXACT || scale > EXACT
        ? Double.parseDouble(text)
        : (negative ? -digits : digits) / Math.max(1, scale);
  }

  private static boolean isExponent(String text, int start) {
    int first =
        start + (text.startsWith("-", start + 1) || text.startsWith("+", start + 1) ? 2 : 1);
    int end = first;
    while (end < text.length() && isDigit(text.charAt(end))) {
      end++;
    }
    return Character.toLowerCase(text.charAt(start)) == 'e' && end > first && end == text.length();
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}

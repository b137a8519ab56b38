package dev.espalier.compiler.internal.keys;

import dev.espalier.compiler.internal.xml.PortText;

/** What the use of a value suggests about its type. A later suggestion outweighs an earlier one. */
public enum Sort {
  UNKNOWN,
  /** It is tested, as a number can be too. */
  TESTED,
  /** It is used with text such as {@code '5'}, which could stand for a number or a boolean. */
  QUOTED,
  BOOLEAN,
  NUMBER,
  INT,
  LONG,
  REAL,
  TEXT;

  /** For a literal in a port. An empty one says nothing, since editors write it for any type. */
  public static Sort of(String literal) {
    if (literal.isEmpty()) {
      return UNKNOWN;
    } else if (literal.strip().matches("[+-]?(0|[1-9]\\d*)")
        && PortText.whole(literal).isPresent()) {
      return of(PortText.whole(literal).orElseThrow());
    } else if (PortText.truth(literal).isPresent()) {
      return BOOLEAN;
    }
    // Digits with a leading zero are a code, not a number.
    return PortText.real(literal).isPresent() && !literal.strip().matches("0\\d+") ? REAL : TEXT;
  }

  static Sort of(long whole) {
    return (int) whole == whole ? INT : LONG;
  }

  public Sort join(Sort other) {
    return compareTo(other) < 0 ? other : this;
  }
}

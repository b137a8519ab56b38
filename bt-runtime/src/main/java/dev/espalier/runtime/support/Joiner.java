package dev.espalier.runtime.support;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Joins text for one place in a script. It makes a new string only when the result changes. */
public final class Joiner {
  private final StringBuilder text = new StringBuilder(64);
  private String last = "";

  /** Begins a result. */
  public Joiner begin() {
    text.setLength(0);
    return this;
  }

  /** Adds text. */
  public Joiner add(String part) {
    text.append(part);
    return this;
  }

  /** Adds a whole number. */
  public Joiner add(long part) {
    text.append(part);
    return this;
  }

  /** Adds a real with six decimals, as C's {@code %f} writes it. */
  public Joiner add(double part) {
    if (Double.isNaN(part)) {
      return add("nan");
    }
    add(Double.doubleToRawLongBits(part) < 0 ? "-" : "");
    double size = Math.abs(part);
    double fraction = size % 1 * 1e6;
    if (Double.isInfinite(size)) {
      return add("inf");
    } else if (size >= 0x1p63 || Math.abs(fraction % 1 - 0.5) < 1e-6) {
      // Only the exact value tells which way such a number is rounded.
      return add(new BigDecimal(size).setScale(6, RoundingMode.HALF_EVEN).toPlainString());
    }
    long millionths = Math.round(fraction);
    int point = text.append((long) size + millionths / 1_000_000).length();
    // The leading 1 keeps the zeros behind it, and becomes the point.
    text.append(1_000_000 + millionths % 1_000_000).setCharAt(point, '.');
    return this;
  }

  /** Adds a real without decimals, if it has none. */
  public Joiner addWhole(double part) {
    return (double) (long) part == part ? add((long) part) : add(part);
  }

  /** The result. */
  public String end() {
    if (!last.contentEquals(text)) {
      last = text.toString();
    }
    return last;
  }
}

package dev.espalier.runtime.support;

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

  /** Adds a real with six decimals, as BehaviorTree.CPP writes it. */
  public Joiner add(double part) {
    if (!(Math.abs(part) < 1e12)) {
      text.append(part);
      return this;
    }
    long millionths = Math.round(Math.abs(part) * 1e6);
    text.append(part < 0 ? "-" : "").append(millionths / 1_000_000);
    int point = text.length();
    // The leading 1 keeps the zeros behind it, and becomes the point.
    text.append(1_000_000 + millionths % 1_000_000).setCharAt(point, '.');
    return this;
  }

  /** The result. */
  public String end() {
    if (!last.contentEquals(text)) {
      last = text.toString();
    }
    return last;
  }
}

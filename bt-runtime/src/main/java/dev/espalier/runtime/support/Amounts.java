package dev.espalier.runtime.support;

import dev.espalier.runtime.TickException;

/** Checks the times and counts that nodes read from the robot. */
public final class Amounts {
  private Amounts() {}

  /** A time in nanoseconds. Infinity becomes the longest time there is. */
  public static long nanos(double amount, long nanosPerUnit, String node) {
    if (Double.isNaN(amount)) {
      throw new TickException('"' + node + "\" read NaN as its time");
    }
    return Math.round(amount * (double) nanosPerUnit);
  }

  /** A count. */
  public static int count(int count, String node) {
    if (count < 0) {
      throw new TickException(
          '"' + node + "\" read " + count + " as its count, which must not be negative");
    }
    return count;
  }
}

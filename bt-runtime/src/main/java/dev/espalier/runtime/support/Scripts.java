package dev.espalier.runtime.support;

import dev.espalier.runtime.AnyKey;
import dev.espalier.runtime.BooleanKey;
import dev.espalier.runtime.DoubleKey;
import dev.espalier.runtime.IntKey;
import dev.espalier.runtime.Key;
import dev.espalier.runtime.LongKey;
import dev.espalier.runtime.TickException;

/** What compiled scripts and built-in XML nodes need beyond Java's operators. */
public final class Scripts {
  private Scripts() {}

  /** BehaviorTree.CPP's equality of reals. */
  public static boolean same(double left, double right) {
    return left == right || Math.abs(left - right) <= Math.ulp(1f);
  }

  /** Whether a Switch takes two texts for the same: as text, or as the numbers that they spell. */
  public static boolean sameCase(String left, String right) {
    return left.equals(right) || same(decimal(left), decimal(right));
  }

  /** A plain decimal, or else NaN. The JDK's parser allocates. */
  private static double decimal(String text) {
    boolean negative = text.startsWith("-");
    double digits = Double.NaN;
    double scale = 0;
    for (int i = negative ? 1 : 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '.' && scale == 0) {
        scale = 1;
      } else if (c >= '0' && c <= '9') {
        digits = (Double.isNaN(digits) ? 0 : digits * 10) + (c - '0');
        scale *= 10;
      } else {
        return Double.NaN;
      }
    }
    return (negative ? -digits : digits) / Math.max(1, scale);
  }

  /** The value, if nothing of it is lost. */
  public static int toInt(double value, String use) {
    if ((int) value != value) {
      throw new TickException(use + " needs an int, but got " + value);
    }
    return (int) value;
  }

  /** The value, if nothing of it is lost. */
  public static long toLong(double value, String use) {
    if (Math.rint(value) != value || value < -0x1p63 || value >= 0x1p63) {
      throw new TickException(use + " needs a whole number, but got " + value);
    }
    return (long) value;
  }

  /** A time in milliseconds, which cannot be negative. */
  public static double time(double millis, String use) {
    if (millis < 0) {
      throw new TickException(use + " needs a time, but got " + millis);
    }
    return millis;
  }

  /** The time of a Timeout, for which zero is no limit. */
  public static double limit(double millis) {
    return millis == 0 ? Double.POSITIVE_INFINITY : millis;
  }

  /** Whether the key has been written since this was last asked with the same memory. */
  public static boolean wasUpdated(AnyKey key, LongKey seen) {
    long before = seen.orElse(0);
    seen.set(key.writes());
    return key.isSet() && before != key.writes();
  }

  /** An assignment that is used as a value. */
  public static int assign(IntKey key, int value) {
    key.set(value);
    return value;
  }

  /** An assignment that is used as a value. */
  public static long assign(LongKey key, long value) {
    key.set(value);
    return value;
  }

  /** An assignment that is used as a value. */
  public static double assign(DoubleKey key, double value) {
    key.set(value);
    return value;
  }

  /** An assignment that is used as a value. */
  public static boolean assign(BooleanKey key, boolean value) {
    key.set(value);
    return value;
  }

  /** An assignment that is used as a value. */
  public static <T> T assign(Key<T> key, T value) {
    key.set(value);
    return value;
  }

  /** Drops the value of a statement. */
  public static boolean done(double unused) {
    return true;
  }

  /** Drops the value of a statement. */
  public static boolean done(boolean unused) {
    return true;
  }

  /** Drops the value of a statement. */
  public static boolean done(Object unused) {
    return true;
  }
}

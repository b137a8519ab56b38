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
    return Math.abs(left - right) <= Math.ulp(1f);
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

  /** The constant that has this number. */
  public static <E> E constant(E[] constants, double number, String use) {
    if ((int) number != number || number < 0 || number >= constants.length) {
      throw new TickException(use + " needs the number of a constant, but got " + number);
    }
    return constants[(int) number];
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
    if (!key.isSet() || seen.orElse(0) == key.writes()) {
      return false;
    }
    seen.set(key.writes());
    return true;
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

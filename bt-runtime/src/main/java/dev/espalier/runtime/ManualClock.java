package dev.espalier.runtime;

import java.util.concurrent.TimeUnit;

/**
 * A clock that a game or a test advances itself, on the thread that ticks. Many trees may share
 * one.
 */
public final class ManualClock implements NanoClock {
  private long nanos;

  /** What rounding the frames to whole nanoseconds has left over so far. */
  private double remainderNanos;

  /** Starts at zero. */
  public ManualClock() {}

  /** Starts at any reading. */
  public ManualClock(long startNanos) {
    nanos = startNanos;
  }

  @Override
  public long nanoTime() {
    return nanos;
  }

  /** Moves on by an amount that is not negative. */
  public void advance(long amount, TimeUnit unit) {
    if (amount < 0) {
      throw new IllegalArgumentException("A clock cannot run backwards: " + amount + " " + unit);
    }
    nanos += unit.toNanos(amount);
  }

  /** Moves on by whole nanoseconds. */
  public void advanceNanos(long nanos) {
    advance(nanos, TimeUnit.NANOSECONDS);
  }

  /** Moves on by whole milliseconds. */
  public void advanceMillis(long millis) {
    advance(millis, TimeUnit.MILLISECONDS);
  }

  /** Moves on by a game's frame time. Fractions of a nanosecond add up. */
  public void advanceSeconds(double seconds) {
    if (!(seconds >= 0) || Double.isInfinite(seconds)) {
      throw new IllegalArgumentException("Not a frame time: " + seconds + " seconds");
    }
    double exact = seconds * 1e9 + remainderNanos;
    double whole = Math.rint(exact);
    remainderNanos = Double.isInfinite(exact) ? 0 : exact - whole;
    advanceNanos((long) whole);
  }
}

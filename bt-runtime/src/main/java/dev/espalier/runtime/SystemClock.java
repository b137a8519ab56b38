package dev.espalier.runtime;

/** A class and not a lambda, whose first use would cost a cold JVM tens of milliseconds. */
final class SystemClock implements NanoClock {
  @Override
  public long nanoTime() {
    return System.nanoTime();
  }
}

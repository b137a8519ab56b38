package dev.espalier.runtime;

import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;

/**
 * Reads real time, and waits for it. A class and not lambdas, whose first use would cost a cold JVM
 * tens of milliseconds.
 */
final class SystemClock implements NanoClock, LongConsumer {
  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public void accept(long nanos) {
    LockSupport.parkNanos(nanos);
  }
}

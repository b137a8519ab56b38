package dev.espalier.runtime;

import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TickerScheduleTest {
  private final ScriptedTree tree = new ScriptedTree();
  private final List<Long> startsMillis = new ArrayList<>();
  private ManualClock clock = new ManualClock();

  /** Runs with a period of 10 ms, for as many ticks as there are costs. */
  private Ticker run(LongConsumer sleepNanos, int... costsMillis) {
    long originNanos = clock.nanoTime();
    tree.action =
        tick -> {
          startsMillis.add(NANOSECONDS.toMillis(clock.nanoTime() - originNanos));
          clock.advanceMillis(costsMillis[tick]);
          return tick == costsMillis.length - 1 ? SUCCESS : RUNNING;
        };
    Ticker ticker = new Ticker(tree, 10, MILLISECONDS, clock, sleepNanos);
    ticker.run();
    return ticker;
  }

  @ParameterizedTest
  @ValueSource(longs = {0, -15_000_000, Long.MAX_VALUE - 15_000_000, Long.MIN_VALUE})
  void ticksAreDueAtWholePeriodsWhateverTheyCost(long originNanos) {
    clock = new ManualClock(originNanos);
    Ticker ticker = run(clock::advanceNanos, 3, 10, 0, 7);

    assertEquals(List.of(0L, 10L, 20L, 30L), startsMillis);
    assertEquals(4, ticker.ticks());
    assertEquals(0, ticker.overruns());
    assertEquals(0, ticker.missedTicks());
    assertEquals(10_000_000, ticker.worstTickNanos());
    assertEquals(5_000_000, ticker.meanTickNanos());
  }

  @ParameterizedTest
  @ValueSource(longs = {0, Long.MAX_VALUE - 25_000_000})
  void anOverrunIsFollowedByOneTickAtOnceAndNoBurst(long originNanos) {
    clock = new ManualClock(originNanos);
    Ticker ticker = run(clock::advanceNanos, 1, 35, 1, 1, 1);

    assertEquals(List.of(0L, 10L, 45L, 50L, 60L), startsMillis);
    assertEquals(1, ticker.overruns());
    assertEquals(2, ticker.missedTicks());
  }

  @Test
  void lateWakingDoesNotAddUp() {
    run(nanos -> clock.advanceNanos(nanos + 2_000_000), 1, 1, 1, 1);

    assertEquals(List.of(0L, 12L, 22L, 32L), startsMillis);
  }

  @Test
  void earlyWakingDoesNotTickEarly() {
    run(nanos -> clock.advanceNanos(Math.min(nanos, 4_000_000)), 1, 1, 1);

    assertEquals(List.of(0L, 10L, 20L), startsMillis);
  }

  @Test
  void aPauseOfTheThreadMissesTicksButIsNoOverrun() {
    Ticker ticker =
        run(nanos -> clock.advanceNanos(tree.calls == 1 ? 1_002_000_000 : nanos), 1, 1, 1);

    assertEquals(List.of(0L, 1003L, 1010L), startsMillis);
    assertEquals(0, ticker.overruns());
    assertEquals(99, ticker.missedTicks());
  }

  @Test
  void thePeriodMayBeFractional() {
    tree.action = tick -> tick == 60 ? SUCCESS : RUNNING;
    new Ticker(tree, 1.0 / 60, SECONDS, clock, clock::advanceNanos).run();

    assertEquals(60 * 16_666_667L, clock.nanoTime());
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, -1, 1e-10, Double.NaN, Double.POSITIVE_INFINITY})
  void anImpossiblePeriodIsRefused(double seconds) {
    assertThrows(IllegalArgumentException.class, () -> new Ticker(tree, seconds, SECONDS));
  }

  @Test
  void theLoopAllocatesNothing() {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    // So few ticks that the optimizing compiler cannot hide an allocation.
    long[] allocated = new long[200];
    tree.action =
        tick -> {
          allocated[tick] = threads.getCurrentThreadAllocatedBytes();
          clock.advanceMillis(tick % 3 * 12);
          return tick == allocated.length - 1 ? SUCCESS : RUNNING;
        };
    new Ticker(tree, 10, MILLISECONDS, clock, clock::advanceNanos).run();

    assertEquals(allocated[10], allocated[allocated.length - 1]);
  }
}

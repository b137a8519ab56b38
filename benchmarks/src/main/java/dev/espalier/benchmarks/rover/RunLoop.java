package dev.espalier.benchmarks.rover;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.Ticker;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.IntStream;

/** The jitter of a loop that ticks the rover: how far the gaps between ticks are from 1 ms. */
public final class RunLoop {
  private static final long PERIOD_NANOS = 1_000_000;
  private static final int WARMUP_TICKS = 200;

  private final long[] stamps;
  private final CountDownLatch remaining;
  private final Behavior tree;

  public RunLoop(int ticks) {
    stamps = new long[WARMUP_TICKS + ticks + 1];
    remaining = new CountDownLatch(stamps.length);
    Rover rover =
        new Rover() {
          @Override
          boolean isHardwareSafe() {
            stamp();
            return true;
          }
        };
    rover.world = Worlds.ALL_IS_WELL;
    tree = new GeneratedRover(rover);
  }

  private void stamp() {
    if (remaining.getCount() > 0) {
      stamps[stamps.length - (int) remaining.getCount()] = System.nanoTime();
      remaining.countDown();
    }
  }

  /** In nanoseconds, sorted. */
  public long[] underTicker() throws InterruptedException {
    Ticker ticker = new Ticker(tree, PERIOD_NANOS, NANOSECONDS);
    ticker.start();
    return jitter(ticker::stop);
  }

  /** In nanoseconds, sorted. */
  public long[] underExecutor() throws InterruptedException {
    ScheduledExecutorService executor = Executors.newSingleThreadScheduledExecutor();
    Future<?> loop = executor.scheduleAtFixedRate(tree::tick, 0, PERIOD_NANOS, NANOSECONDS);
    return jitter(
        () -> {
          loop.cancel(false);
          executor.shutdown();
        });
  }

  private long[] jitter(Runnable stop) throws InterruptedException {
    remaining.await();
    stop.run();
    return IntStream.range(WARMUP_TICKS + 1, stamps.length)
        .mapToLong(tick -> Math.abs(stamps[tick] - stamps[tick - 1] - PERIOD_NANOS))
        .sorted()
        .toArray();
  }
}

package dev.espalier.runtime;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;

/**
 * Ticks a tree at a fixed rate until it succeeds or fails. If the loop is stopped or interrupted
 * before that, or meets an exception, it halts the tree on the thread that ticked it.
 *
 * <p>Ticks are due at whole periods from the first. A late tick runs at once, and those that were
 * missed are dropped.
 *
 * <p>A ticker runs once. Its methods may be called from any thread; the tree's may not.
 */
public final class Ticker {
  private final Behavior tree;
  private final long periodNanos;
  private final NanoClock clock;
  private final LongConsumer sleepNanos;
  private final AtomicReference<Thread> loopThread = new AtomicReference<>();

  /** The Status or the Throwable that the loop ended with, once the tree is idle. */
  private final CompletableFuture<Object> ending = new CompletableFuture<>();

  private volatile boolean stopRequested;
  private volatile long ticks;
  private volatile long overruns;
  private volatile long missedTicks;
  private volatile long worstTickNanos;
  private volatile long meanTickNanos;

  /** Keeps real time. The period may be fractional. */
  public Ticker(Behavior tree, double period, TimeUnit unit) {
    this(tree, period, unit, NanoClock.SYSTEM, new SystemClock());
  }

  /**
   * Keeps the time of another clock.
   *
   * @param sleepNanos waits for up to that much of the clock's time, and is called again if it
   *     returns early: {@code clock::advanceNanos} for a {@link ManualClock}. If it blocks, {@link
   *     LockSupport#parkNanos} lets a stop wake it.
   */
  public Ticker(
      Behavior tree, double period, TimeUnit unit, NanoClock clock, LongConsumer sleepNanos) {
    this.tree = tree;
    this.clock = clock;
    this.sleepNanos = sleepNanos;
    periodNanos = Math.round(period * (double) unit.toNanos(1));
    if (periodNanos <= 0 || Double.isInfinite(period)) {
      throw new IllegalArgumentException(
          "The period must be finite and at least 1 ns, but is " + period + " " + unit);
    }
  }

  /**
   * Runs the loop on this thread, and throws what the tree throws. An interrupt stops the loop, and
   * the thread stays interrupted.
   *
   * @return the tree's result, or FAILURE if the loop was stopped first
   */
  public Status run() {
    claim(Thread.currentThread());
    return runClaimed();
  }

  /**
   * Runs the loop on a new thread, which keeps the JVM alive. An exception goes to that thread's
   * uncaught-exception handler, and to {@link #await}.
   */
  public void start() {
    Thread thread = new Thread(new Loop(), "espalier-ticker");
    thread.setDaemon(false);
    launch(thread);
  }

  /** As {@link #start()}, on a thread with a name, priority or handler of your choice. */
  public void start(ThreadFactory threads) {
    launch(threads.newThread(new Loop()));
  }

  /**
   * Ends the loop, and waits until the tree is halted, even if this thread is interrupted. From
   * inside a leaf or hook it is {@link #requestStop}.
   */
  public void stop() {
    requestStop();
    Thread thread = loopThread.get();
    if (thread != null && thread != Thread.currentThread()) {
      ending.join();
    }
  }

  /**
   * Ends the loop without waiting. From inside a leaf or hook, no further leaf is called; from
   * another thread, a tick under way is completed. A loop that starts after this call never ticks.
   */
  public void requestStop() {
    stopRequested = true;
    if (isInsideLoop()) {
      tree.requestHalt();
    } else {
      LockSupport.unpark(loopThread.get());
    }
  }

  /** Waits for the loop to end, and then returns or throws as {@link #run} does. */
  public Status await() throws InterruptedException {
    if (isInsideLoop()) {
      throw new IllegalStateException("await() was called from inside the loop that it waits for");
    }
    Object outcome;
    try {
      outcome = ending.get();
    } catch (ExecutionException impossible) {
      throw new AssertionError(impossible);
    }
    if (outcome instanceof Status) {
      return (Status) outcome;
    }
    if (outcome instanceof Error) {
      throw (Error) outcome;
    }
    throw outcome instanceof RuntimeException
        ? (RuntimeException) outcome
        : new TickException("The loop threw " + outcome, (Throwable) outcome);
  }

  /** Whether the loop has started and has not yet ended. */
  public boolean isRunning() {
    return loopThread.get() != null && !ending.isDone();
  }

  /** How many ticks have returned. */
  public long ticks() {
    return ticks;
  }

  /** How many ticks ended after the next one was due. */
  public long overruns() {
    return overruns;
  }

  /** How many periods went by without a tick, because of an overrun or a pause of the thread. */
  public long missedTicks() {
    return missedTicks;
  }

  /** The time that the longest tick took, or 0 before the first. */
  public long worstTickNanos() {
    return worstTickNanos;
  }

  /** The mean time that a tick took, or 0 before the first. */
  public long meanTickNanos() {
    return meanTickNanos;
  }

  private boolean isInsideLoop() {
    return loopThread.get() == Thread.currentThread() && !ending.isDone();
  }

  private void claim(Thread thread) {
    if (!loopThread.compareAndSet(null, thread)) {
      throw new IllegalStateException("A Ticker runs once. Make a new one to run the tree again");
    }
  }

  private void launch(Thread thread) {
    if (thread == null) {
      throw new IllegalStateException("The thread factory gave no thread");
    }
    claim(thread);
    try {
      thread.start();
    } catch (Throwable thrown) {
      ending.complete(thrown);
      throw thrown;
    }
  }

  Status runClaimed() {
    try {
      Status result = tickUntilEnd();
      if (result == Status.RUNNING) {
        haltTree();
        result = Status.FAILURE;
      }
      ending.complete(result);
      return result;
    } catch (Throwable thrown) {
      // A compiled tree has halted itself if it was the one to throw, but the clock may throw too.
      try {
        haltTree();
      } catch (Throwable later) {
        if (later != thrown) {
          thrown.addSuppressed(later);
        }
      } finally {
        ending.complete(thrown);
      }
      throw thrown;
    }
  }

  /** Gives RUNNING if the loop was stopped. Only this thread writes the figures. */
  @SuppressWarnings("NonAtomicVolatileUpdate")
  private Status tickUntilEnd() {
    Status result = Status.RUNNING;
    long totalTickNanos = 0;
    long dueNanos = clock.nanoTime();
    while (result == Status.RUNNING && !stopRequested && !Thread.currentThread().isInterrupted()) {
      // Compare differences, not readings: the clock may be negative or wrap around.
      long startNanos = clock.nanoTime();
      long lateNanos = startNanos - dueNanos;
      if (lateNanos < 0) {
        sleepNanos.accept(-lateNanos);
        continue;
      }
      long missed = lateNanos / periodNanos;
      missedTicks += missed;
      dueNanos += (missed + 1) * periodNanos;

      result = tree.tick();

      long endNanos = clock.nanoTime();
      if (endNanos - dueNanos > 0) {
        overruns++;
      }
      totalTickNanos += endNanos - startNanos;
      worstTickNanos = Math.max(worstTickNanos, endNanos - startNanos);
      meanTickNanos = totalTickNanos / (ticks + 1);
      ticks++;
    }
    return result;
  }

  /** Puts an interrupt aside meanwhile, or a hook that has to wait for its device would fail. */
  private void haltTree() {
    boolean interrupted = Thread.interrupted();
    try {
      tree.halt();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  final class Loop implements Runnable {
    @Override
    public void run() {
      runClaimed();
    }
  }
}

package dev.espalier.runtime;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TickerEndingTest {
  private final ScriptedTree tree = new ScriptedTree();
  private final ManualClock clock = new ManualClock();
  private final Ticker ticker = new Ticker(tree, 10, MILLISECONDS, clock, clock::advanceNanos);

  /** Makes the call from the action, in the third tick. */
  private void inThirdTick(Runnable call) {
    tree.action =
        tick -> {
          if (tick == 2) {
            call.run();
          }
          return RUNNING;
        };
  }

  /** A loop on its own thread and in real time, whose second tick is a day away. */
  private Ticker startDaily() {
    var ticked = new Semaphore(0);
    tree.action =
        tick -> {
          ticked.release();
          return RUNNING;
        };
    var daily = new Ticker(tree, 1, DAYS);
    daily.start();
    ticked.acquireUninterruptibly();
    while (tree.tickedOn.getState() != Thread.State.TIMED_WAITING) {
      Thread.yield();
    }
    return daily;
  }

  @ParameterizedTest
  @EnumSource(names = {"SUCCESS", "FAILURE"})
  void aFinishedTreeEndsTheLoopAtOnce(Status result) throws Exception {
    tree.action = tick -> tick == 2 ? result : RUNNING;

    assertEquals(result, ticker.run());
    assertEquals(result, ticker.await());
    assertEquals(3, tree.calls);
    assertEquals(20_000_000, clock.nanoTime());
    assertFalse(ticker.isRunning());
  }

  @Test
  void aStopFromALeafCutsThatTickShort() {
    inThirdTick(ticker::stop);

    assertEquals(FAILURE, ticker.run());
    assertEquals(3, tree.calls);
    assertEquals(1, tree.haltRequestsSeen);
    assertEquals(1, tree.halts);
  }

  @Test
  void aStopFromAHaltHookDoesNotWaitForItself() {
    inThirdTick(() -> CompletableFuture.runAsync(ticker::requestStop).join());
    tree.onHalt = ticker::stop;

    assertEquals(FAILURE, ticker.run());
    assertEquals(0, tree.haltRequestsSeen);
    assertEquals(1, tree.halts);
  }

  @Test
  void aStopBeforeTheStartIsNotLost() {
    tree.tick();
    ticker.stop();

    assertEquals(FAILURE, ticker.run());
    assertEquals(1, tree.calls);
    assertEquals(1, tree.halts);
  }

  @Test
  void aStopAfterTheEndLeavesTheTreeAlone() {
    inThirdTick(ticker::stop);
    ticker.run();
    tree.tick();
    ticker.stop();

    assertEquals(RUNNING, tree.status());
  }

  @Test
  void aStopWakesTheLoopAndReturnsOnceThatThreadHasHaltedTheTree() throws Exception {
    Thread owner = Thread.currentThread();
    tree.onHalt =
        () -> {
          while (owner.getState() != Thread.State.WAITING) {
            Thread.yield();
          }
        };
    Ticker daily = startDaily();
    assertTrue(daily.isRunning());
    assertFalse(tree.tickedOn.isDaemon());

    owner.interrupt();
    daily.stop();

    assertEquals(1, tree.halts);
    assertTrue(Thread.interrupted());
    assertSame(tree.tickedOn, tree.haltedOn);
    assertNotSame(owner, tree.haltedOn);
    assertFalse(daily.isRunning());
    daily.stop();
    assertEquals(FAILURE, daily.await());
    assertEquals(1, tree.halts);
  }

  @Test
  void anInterruptWakesTheLoop() throws Exception {
    Ticker daily = startDaily();
    tree.tickedOn.interrupt();

    assertEquals(FAILURE, daily.await());
    assertEquals(1, tree.halts);
  }

  @Test
  void anInterruptIsHiddenFromHooksAndKeptForTheCaller() {
    inThirdTick(() -> Thread.currentThread().interrupt());
    tree.onHalt = () -> assertFalse(Thread.currentThread().isInterrupted());

    assertEquals(FAILURE, ticker.run());
    assertTrue(Thread.interrupted());
    assertEquals(3, tree.calls);
    assertEquals(1, tree.halts);
  }

  static Stream<Throwable> faults() {
    return Stream.of(new IllegalStateException(), new CancellationException(), new LinkageError());
  }

  @ParameterizedTest
  @MethodSource("faults")
  void anExceptionOnTheLoopsThreadReachesItsHandlerAndItsOwner(Throwable fault) {
    inThirdTick(
        () -> {
          if (fault instanceof Error error) {
            throw error;
          }
          throw (RuntimeException) fault;
        });
    var handled = new CompletableFuture<Throwable>();
    ticker.start(
        loop -> {
          var thread = new Thread(loop);
          thread.setUncaughtExceptionHandler((unused, thrown) -> handled.complete(thrown));
          return thread;
        });

    assertSame(fault, assertThrows(Throwable.class, ticker::await));
    assertSame(fault, handled.join());
    assertEquals(1, tree.halts);
  }

  @Test
  void anExceptionBetweenTicksHaltsTheTreeAndOutranksThatOfAHook() {
    var fromSleep = new IllegalStateException();
    var fromHook = new IllegalArgumentException();
    tree.onHalt =
        () -> {
          throw fromHook;
        };
    var broken =
        new Ticker(
            tree,
            10,
            MILLISECONDS,
            clock,
            nanos -> {
              throw fromSleep;
            });

    assertSame(fromSleep, assertThrows(Throwable.class, broken::run));
    assertArrayEquals(new Throwable[] {fromHook}, fromSleep.getSuppressed());
    assertFalse(broken.isRunning());
  }

  @Test
  void aThreadThatCannotStartLeavesNobodyWaiting() {
    assertThrows(IllegalStateException.class, () -> ticker.start(loop -> null));
    assertThrows(
        IllegalThreadStateException.class, () -> ticker.start(loop -> Thread.currentThread()));

    assertThrows(IllegalThreadStateException.class, ticker::await);
  }

  @Test
  void aLeafCannotAwaitItsOwnLoop() {
    tree.action =
        tick -> {
          assertThrows(IllegalStateException.class, ticker::await);
          return SUCCESS;
        };

    assertEquals(SUCCESS, ticker.run());
  }

  @Test
  void aSecondStartIsRefusedAndDoesNotDisturbTheFirst() {
    Ticker daily = startDaily();

    assertThrows(IllegalStateException.class, daily::start);
    assertThrows(IllegalStateException.class, daily::run);
    assertTrue(daily.isRunning());
    daily.stop();
    assertThrows(IllegalStateException.class, daily::run);
  }
}

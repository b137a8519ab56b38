package dev.espalier.examples;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.BehaviorTree;
import dev.espalier.annotations.OnEnd;
import dev.espalier.annotations.OnHalt;
import dev.espalier.annotations.OnStart;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.Ticker;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Other threads stop the loop and end its jobs, at whatever moment they get to it. */
class StopRaceTest {
  private static final int ROUNDS = 100_000;

  /** Counts the starts and endings of one action. */
  static class Tally {
    private final Thread loopThread = Thread.currentThread();
    long starts;
    long endings;
    long halts;

    void started() {
      assertSame(loopThread, Thread.currentThread());
      assertEquals(endings, starts++);
    }

    void ended() {
      assertSame(loopThread, Thread.currentThread());
      assertEquals(starts, ++endings);
    }
  }

  static final class Robot {
    final Tally drive = new Tally();
    final Tally plan = new Tally();
    Executor jobThread;
    Runnable afterStart;
    CompletableFuture<Boolean> job = CompletableFuture.completedFuture(true);

    @BehaviorTree("RacedTree")
    static Node<Robot> tree(TreeBuilder<Robot> bt) {
      return bt.parallel()
          .child(bt.repeatForever().forceSuccess().action(Robot::plan))
          .action(Robot::drive);
    }

    @Action
    Status drive() {
      return RUNNING;
    }

    @Action
    Future<Boolean> plan() {
      assertTrue(job.isDone(), "the previous job was abandoned");
      var started = new CompletableFuture<Boolean>();
      job = started;
      jobThread.execute(
          plan.starts % 4 == 0 ? () -> started.complete(true) : () -> started.cancel(true));
      return started;
    }

    @OnStart("drive")
    void driveStarted() {
      drive.started();
      afterStart.run();
    }

    @OnHalt("drive")
    void driveHalted() {
      drive.halts++;
    }

    @OnEnd("drive")
    void driveEnded() {
      drive.ended();
    }

    @OnStart("plan")
    void planStarted() {
      plan.started();
    }

    @OnHalt("plan")
    void planHalted() {
      plan.halts++;
    }

    @OnEnd("plan")
    void planEnded() {
      plan.ended();
    }
  }

  @Test
  @Timeout(120)
  void everyStartHasExactlyOneEnding() throws Exception {
    ExecutorService stopThread = Executors.newSingleThreadExecutor();
    ExecutorService jobThread = Executors.newSingleThreadExecutor();
    var robot = new Robot();
    robot.jobThread = jobThread;
    Behavior tree = new RacedTree(robot);
    var random = new SplittableRandom(1);
    try {
      for (int round = 0; round < ROUNDS; round++) {
        // From 1 to 128 microseconds, so that stops meet ticks as well as waits.
        var ticker = new Ticker(tree, 1 << random.nextInt(8), TimeUnit.MICROSECONDS);
        Runnable stop = random.nextInt(8) == 0 ? ticker::stop : ticker::requestStop;
        if (random.nextInt(8) == 0) {
          robot.afterStart = () -> {};
          stopThread.execute(stop);
        } else {
          robot.afterStart = () -> stopThread.execute(stop);
        }

        assertEquals(FAILURE, ticker.run());
        assertEquals(robot.drive.starts, robot.drive.endings);
        assertEquals(robot.plan.starts, robot.plan.endings);
        assertTrue(robot.job.isDone());
      }
    } finally {
      stopThread.shutdownNow();
      jobThread.shutdownNow();
    }
    assertEquals(robot.drive.starts, robot.drive.halts);
    assertTrue(robot.plan.halts > 0, "no job was halted");
    assertTrue(robot.plan.halts < robot.plan.endings, "no job was ended by its thread");
  }
}

package dev.espalier.processor.semantics;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.OnEnd;
import dev.espalier.annotations.OnHalt;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.TickException;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Actions that return real futures. */
public class FuturesTest {
  @SuppressWarnings("espalier")
  public static final class Robot {
    final List<CompletableFuture<Object>> jobs = new ArrayList<>();
    final List<String> log = new ArrayList<>();
    boolean cancellable = true;

    @Action
    public Future<Object> upload() {
      CompletableFuture<Object> job = new CompletableFuture<>();
      jobs.add(job);
      return cancellable ? job : job.copy();
    }

    @Action
    public CompletionStage<Boolean> ask() {
      upload();
      return jobs.get(0).thenApply(Boolean.class::cast);
    }

    @Action
    public Future<Void> finished() {
      return CompletableFuture.completedFuture(null);
    }

    CompletionStage<Boolean> stage;

    @Action
    public CompletionStage<Boolean> anyStage() {
      return stage;
    }

    @OnHalt("upload")
    public void halted() {
      log.add(jobs.get(jobs.size() - 1).isCancelled() ? "halted after cancel" : "halted");
    }

    @OnEnd("upload")
    public void ended() {
      log.add("ended");
    }
  }

  private static final Class<?> UPLOAD =
      TreeClasses.treeClass(Robot.class, "bt.action(r -> r.upload())");

  private final Robot robot = new Robot();
  private final Behavior tree = TreeClasses.create(UPLOAD, robot);

  @Test
  void theActionIsCalledOnceAndThenPolled() {
    assertEquals(RUNNING, tree.tick());
    assertEquals(RUNNING, tree.tick());
    robot.jobs.get(0).complete("done");

    assertEquals(SUCCESS, tree.tick());
    assertEquals(1, robot.jobs.size());
    assertEquals(List.of("ended"), robot.log);
  }

  @Test
  void aJobThatIsAlreadyDoneEndsInTheSameTick() {
    assertEquals(SUCCESS, TreeClasses.tree(robot, "bt.action(r -> r.finished())").tick());
  }

  @Test
  void aBooleanOrAStatusDecidesAndAnyOtherValueSucceeds() {
    assertEquals(SUCCESS, resultAfter(job -> job.complete(true)));
    assertEquals(FAILURE, resultAfter(job -> job.complete(false)));
    assertEquals(SUCCESS, resultAfter(job -> job.complete(SUCCESS)));
    assertEquals(FAILURE, resultAfter(job -> job.complete(FAILURE)));
    assertEquals(SUCCESS, resultAfter(job -> job.complete(0)));
    assertEquals(SUCCESS, resultAfter(job -> job.complete(null)));
  }

  @Test
  void aJobThatIsCancelledElsewhereFails() {
    assertEquals(FAILURE, resultAfter(job -> job.cancel(true)));
    assertEquals(List.of("ended"), robot.log);
  }

  @Test
  void aHaltCancelsTheJobBeforeTheHooksRun() {
    tree.tick();
    tree.halt();

    assertEquals(List.of("halted after cancel", "ended"), robot.log);
  }

  /** github.com/ros-navigation/navigation2/pull/2440 */
  @Test
  void theLateResultOfAnEarlierStartIsDropped() {
    robot.cancellable = false;
    tree.tick();
    tree.halt();
    tree.tick();

    assertTrue(robot.jobs.get(0).complete(true));
    assertEquals(RUNNING, tree.tick());
    robot.jobs.get(1).complete(false);
    assertEquals(FAILURE, tree.tick());
  }

  @Test
  void aJobThatThrewCountsAsALeafThatThrew() {
    RuntimeException unchecked = new IllegalStateException();
    assertSame(
        unchecked,
        assertThrows(
            RuntimeException.class,
            () -> resultAfter(job -> job.completeExceptionally(unchecked))));
    assertEquals(List.of("halted", "ended"), robot.log);

    IOException checked = new IOException();
    TickException thrown =
        assertThrows(
            TickException.class, () -> resultAfter(job -> job.completeExceptionally(checked)));
    assertSame(checked, thrown.getCause());
    assertTrue(thrown.getMessage().contains("upload"), thrown.getMessage());
  }

  @Test
  void aValueThatDecidesNothingThrows() {
    assertThrows(TickException.class, () -> resultAfter(job -> job.complete(RUNNING)));

    Robot asker = new Robot();
    Behavior asking = TreeClasses.tree(asker, "bt.action(r -> r.ask())");
    asking.tick();
    asker.jobs.get(0).complete(null);
    assertThrows(TickException.class, asking::tick);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @SuppressWarnings("unchecked")
  void aStageThatCannotBePolledWorks(boolean isForeign) {
    CompletableFuture<Boolean> job = new CompletableFuture<>();
    InvocationHandler foreign =
        (proxy, method, arguments) -> {
          if (method.getName().equals("toCompletableFuture")) {
            throw new UnsupportedOperationException();
          }
          return method.invoke(job, arguments);
        };
    robot.stage =
        isForeign
            ? (CompletionStage<Boolean>)
                Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {CompletionStage.class}, foreign)
            : job.minimalCompletionStage();
    Behavior waiting = TreeClasses.tree(robot, "bt.action(r -> r.anyStage())");

    assertEquals(RUNNING, waiting.tick());
    waiting.halt();
    assertEquals(RUNNING, waiting.tick());
    job.complete(false);
    assertEquals(FAILURE, waiting.tick());
  }

  private Status resultAfter(Consumer<CompletableFuture<Object>> ending) {
    assertEquals(RUNNING, tree.tick());
    ending.accept(robot.jobs.get(robot.jobs.size() - 1));
    return tree.tick();
  }
}

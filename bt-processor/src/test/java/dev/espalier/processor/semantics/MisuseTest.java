package dev.espalier.processor.semantics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.Control;
import dev.espalier.annotations.OnHalt;
import dev.espalier.processor.harness.Compilation;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.Child;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.TickException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Exceptions and broken rules are loud, name their node, and leave the tree stopped and usable. */
public class MisuseTest {
  @SuppressWarnings("espalier")
  public static final class Robot {
    public enum Mode {
      ONLY
    }

    final List<String> log = new ArrayList<>();
    Behavior tree;
    Runnable inLeaf = () -> {};
    Throwable toThrow;
    Status result = Status.RUNNING;
    Child smuggled;
    public Mode mode;
    public double amount;

    @Action
    public Status drive() {
      return Status.RUNNING;
    }

    @Action
    public Status plan() throws Throwable {
      inLeaf.run();
      if (toThrow != null) {
        throw toThrow;
      }
      return result;
    }

    @Action
    public Future<Boolean> upload() {
      return null;
    }

    @Control
    public Status twice(Child child) {
      child.tick();
      return child.tick();
    }

    @Control
    public Status smuggle(Child child) {
      smuggled = child;
      return result;
    }

    @OnHalt("drive")
    public void stopWheels() {
      log.add("drive halted");
    }

    @OnHalt("plan")
    public void dropPlan() {
      log.add("plan halted");
    }
  }

  private static final Class<?> DRIVE_AND_PLAN =
      TreeClasses.treeClass(
          Robot.class, "bt.parallel().action(r -> r.drive()).action(r -> r.plan())");

  private final Robot robot = new Robot();

  @Test
  void aLeafThatReturnsNullThrows() {
    robot.result = null;

    assertMentions(failedPlan(TickException.class), "plan", "null");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tick", "halt", "reset"})
  void aLeafCannotReEnterItsTree(String call) {
    robot.inLeaf =
        switch (call) {
          case "tick" -> () -> robot.tree.tick();
          case "halt" -> () -> robot.tree.halt();
          default -> () -> robot.tree.reset();
        };

    assertMentions(failedPlan(TickException.class), "plan", call + "()");
  }

  @Test
  void aCheckedExceptionArrivesInOneThatNamesTheNode() {
    IOException checked = new IOException("no map");
    robot.toThrow = checked;

    TickException thrown = failedPlan(TickException.class);
    assertSame(checked, thrown.getCause());
    assertMentions(thrown, "plan");
  }

  @Test
  void anInterruptIsNotLost() {
    robot.toThrow = new InterruptedException();

    failedPlan(TickException.class);
    assertTrue(Thread.interrupted());
  }

  @Test
  void uncheckedThrowablesArriveAsTheyAre() {
    for (Throwable unchecked : List.of(new IllegalStateException(), new StackOverflowError())) {
      robot.toThrow = unchecked;
      assertSame(unchecked, failedPlan(Throwable.class));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bt.action(r -> r.upload()) | 0 | upload
          bt.switchOn(r -> r.mode).when(%s.Mode.ONLY, bt.succeed()) | 0 | null
          bt.sleep(r -> r.amount, SECONDS) | NaN | NaN
          bt.retry(r -> (int) r.amount).fail() | -2 | -2
          bt.decorator((%s r, Child c) -> r.twice(c)).succeed() | 0 | twice
          """)
  void aBrokenRuleStopsTheRobot(String node, double amount, String mention) {
    robot.amount = amount;
    Behavior tree = besideDrive(node);

    assertMentions(assertThrows(TickException.class, tree::tick), mention);
    assertEquals(List.of("drive halted"), robot.log);
  }

  @Test
  void aChildCannotBeTickedOutsideTheCallOfItsControlMethod() {
    besideDrive("bt.decorator((%s r, Child c) -> r.smuggle(c)).succeed()").tick();

    assertMentions(assertThrows(TickException.class, robot.smuggled::tick), "smuggle");
  }

  @Test
  void aControlMethodThatReturnsNullThrows() {
    robot.result = null;
    Behavior tree = besideDrive("bt.decorator((%s r, Child c) -> r.smuggle(c)).succeed()");

    assertMentions(assertThrows(TickException.class, tree::tick), "smuggle", "null");
    assertEquals(List.of("drive halted"), robot.log);
  }

  @ParameterizedTest
  @CsvSource({"Status.RUNNING, RUNNING", "null, null"})
  void aConditionThatAStaleBuildLeavesUndecidedThrows(
      String value, String mention, @TempDir Path classes)
      throws IOException, ReflectiveOperationException {
    String members =
        """
        @Condition Status isReady() { return %s; }
        @BehaviorTree("Tree") static Node<Stale> tree(TreeBuilder<Stale> bt) {
          return bt.condition(Stale::isReady);
        }
        """;
    String first = TreeClasses.source("Stale", members.formatted("Status.SUCCESS"));
    String edited = TreeClasses.source("Stale", "Status isReady() { return " + value + "; }");
    TreeClasses.javac(Map.of("Stale", first)).outputTo(classes).compile().assertSucceeded();
    // No processor sees the edit, so the tree of the first build stays.
    Compilation build =
        TreeClasses.javac(Map.of("Stale", edited)).processors().outputTo(classes).compile();
    Behavior tree =
        TreeClasses.create(
            TreeClasses.load(build, "Tree"),
            TreeClasses.load(build, "Stale").getConstructor().newInstance());

    assertMentions(assertThrows(TickException.class, tree::tick), "isReady", mention);
  }

  private Behavior besideDrive(String node) {
    return TreeClasses.tree(
        robot,
        "bt.parallel().action(r -> r.drive()).child(%s)"
            .formatted(node.formatted(Robot.class.getCanonicalName())));
  }

  /** Ticks a tree whose plan goes wrong, and checks that it stops and can run again. */
  private <T extends Throwable> T failedPlan(Class<T> expected) {
    robot.log.clear();
    robot.tree = TreeClasses.create(DRIVE_AND_PLAN, robot);

    T thrown = assertThrows(expected, robot.tree::tick);
    assertEquals(List.of("drive halted", "plan halted"), robot.log);
    assertEquals(Status.FAILURE, robot.tree.status());

    robot.inLeaf = () -> {};
    robot.toThrow = null;
    robot.result = Status.RUNNING;
    assertEquals(Status.RUNNING, robot.tree.tick());
    return thrown;
  }

  private static void assertMentions(Throwable thrown, String... words) {
    for (String word : words) {
      assertTrue(thrown.getMessage().contains(word), thrown.getMessage());
    }
  }
}

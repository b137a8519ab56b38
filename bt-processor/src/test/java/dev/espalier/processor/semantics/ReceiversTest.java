package dev.espalier.processor.semantics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.Control;
import dev.espalier.annotations.OnEnd;
import dev.espalier.annotations.OnHalt;
import dev.espalier.annotations.OnStart;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.Child;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.TickException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which object a call and its hooks go to, and with which arguments. */
public class ReceiversTest {
  @SuppressWarnings("espalier")
  public final class Arm {
    private final String name;

    Arm(String name) {
      this.name = name;
    }

    @Action
    public Status moveTo(double height, String grip) {
      log.add(name + " to " + height + " " + grip);
      return result;
    }

    @Control
    public Status hold(Child child, String grip) {
      log.add(name + " holds " + grip);
      return child.tick();
    }

    @OnStart("moveTo")
    public void aim(double height, String grip) {
      log.add(name + " aims " + height + " " + grip);
    }

    @OnHalt({"moveTo", "hold"})
    public void brake() {
      log.add(name + " brakes");
    }

    @OnEnd("moveTo")
    public void report(double height, String grip) {
      log.add(name + " ends " + height + " " + grip);
    }
  }

  public static final class Robot {
    public Arm arm;
    public Behavior inner;
    public List<Arm> arms;
    public double height = 1;
    public String grip = "soft";
  }

  private static final String MOVE = "bt.action(r -> r.arm.moveTo(r.height, r.grip))";

  private final List<String> log = new ArrayList<>();
  private final Robot robot = new Robot();
  private Status result = Status.RUNNING;

  ReceiversTest() {
    robot.arm = new Arm("left");
  }

  @Test
  void theReceiverIsFixedAtTheStartAndArgumentsAreReadAtEachCall() {
    Behavior tree = TreeClasses.tree(robot, MOVE);
    assertLog(tree::tick, "left aims 1.0 soft", "left to 1.0 soft");

    robot.arm = new Arm("right");
    robot.height = 2;
    result = Status.SUCCESS;
    assertLog(tree::tick, "left to 2.0 soft", "left ends 1.0 soft");
    assertLog(tree::tick, "right aims 2.0 soft", "right to 2.0 soft", "right ends 2.0 soft");
  }

  @Test
  void hooksGetTheReceiverAndTheArgumentsOfTheStart() {
    Behavior tree = TreeClasses.tree(robot, MOVE);
    tree.tick();
    robot.grip = "firm";
    tree.tick();

    robot.arm = null;
    robot.height = 3;
    robot.grip = "loose";
    assertLog(tree::halt, "left brakes", "left ends 1.0 soft");
  }

  @Test
  void anActionWhoseReceiverIsNullNeverStarts() {
    Behavior tree = TreeClasses.tree(robot, MOVE);
    result = Status.SUCCESS;
    tree.tick();

    robot.arm = null;
    log.clear();
    TickException thrown = assertThrows(TickException.class, tree::tick);
    assertTrue(thrown.getMessage().contains("moveTo"), thrown.getMessage());
    assertEquals(List.of(), log);
    assertEquals(List.of(), List.of(thrown.getSuppressed()));
  }

  @Test
  void aSubtreeForAPartKeepsItsRunningActionOnTheOldPart() {
    Behavior tree =
        TreeClasses.tree(robot, "bt.on(r -> r.arm, b -> b.action(a -> a.moveTo(5, \"x\")))");
    tree.tick();

    robot.arm = new Arm("right");
    assertLog(tree::tick, "left to 5.0 x");
    assertLog(tree::halt, "left brakes", "left ends 5.0 x");
  }

  @Test
  void theReceiverOfAControlMethodIsFixedAtTheStart() {
    Behavior tree =
        TreeClasses.tree(
            robot,
            "bt.decorator((%s r, Child c) -> r.arm.hold(c, r.grip)).sleep(1, DAYS)"
                .formatted(Robot.class.getCanonicalName()));
    tree.tick();

    robot.arm = new Arm("right");
    robot.grip = "firm";
    assertLog(tree::tick, "left holds firm");
    assertLog(tree::halt, "left brakes");
  }

  @Test
  void theItemOfALoopIsFixedWhileItsBodyRuns() {
    robot.arms = new ArrayList<>(List.of(new Arm("first"), new Arm("second")));
    Behavior tree =
        TreeClasses.tree(
            robot, "bt.forEach(r -> r.arms, arm -> bt.action(r -> arm.moveTo(5, \"x\")))");
    tree.tick();

    robot.arms.clear();
    result = Status.SUCCESS;
    assertLog(tree::tick, "first to 5.0 x", "first ends 5.0 x");
    assertEquals(Status.SUCCESS, tree.status());
  }

  @Test
  void theNestedBehaviorThatWasStartedIsTheOneThatIsHalted() {
    robot.inner = TreeClasses.tree(robot, MOVE);
    Behavior tree = TreeClasses.tree(robot, "bt.behavior(r -> r.inner)");
    tree.tick();

    robot.inner = null;
    assertLog(tree::tick, "left to 1.0 soft");
    assertLog(tree::halt, "left brakes", "left ends 1.0 soft");
  }

  private void assertLog(Runnable step, String... expected) {
    log.clear();
    step.run();
    assertEquals(List.of(expected), log);
  }
}

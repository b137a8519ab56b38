package dev.espalier.testkit;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.ManualClock;
import dev.espalier.testkit.fixtures.Porter;
import dev.espalier.testkit.fixtures.PorterCount;
import dev.espalier.testkit.fixtures.PorterHeld;
import dev.espalier.testkit.fixtures.PorterTree;
import java.util.List;
import org.junit.jupiter.api.Test;

class XmlTreeTest {
  private static final String SKIP_TEST = "tries > 2 || goal == 0";

  private final Twin porter = Twin.of(PorterTree.class).setTrue("isClear").set("patience", 500);

  @Test
  void leavesGoByTheirMethodTheirPortsOrTheirName() {
    porter.tick().assertStarted("pickGoal", "moveTo({goal})").assertRunning("there/moveTo");

    porter
        .set("there/moveTo", SUCCESS)
        .setFalse(SKIP_TEST)
        .tick()
        .assertStarted("go home")
        .assertRunning("moveTo");
    porter.setFalse("isClear").tick().assertHalted("go home");
  }

  @Test
  void aScriptsTestIsAConditionNamedByItsText() {
    porter.set("there/moveTo", SUCCESS).setTrue(SKIP_TEST, "LoopInt");

    porter.tick().assertStarted("pickGoal", "there/moveTo", "rounds/moveTo");
  }

  @Test
  void aHeldActionWithAConditionIsNotStartedAgain() {
    Twin held = Twin.of(PorterHeld.class).setFalse("stop == 1").set("out", SUCCESS);
    held.tick().assertStarted("out", "back");

    held.setTrue("stop == 1").set("out", FAILURE).tick().assertRunning("back");
  }

  @Test
  void aTimeFromAKeyKeepsItsMeaning() {
    Twin limited = Twin.of(PorterTree.class, "there").set("{patience}", 500);
    Twin unlimited = Twin.of(PorterTree.class, "there").set("patience", 0);
    limited.tick();
    unlimited.tick();

    limited.tickAfter(500, MILLISECONDS).assertHalted("moveTo");
    unlimited.tickAfter(500, SECONDS).assertRunning("moveTo");
  }

  @Test
  void aLoopAsksWhetherThereIsAnotherItem() {
    Twin rounds =
        Twin.of(PorterTree.class, "rounds")
            .set("LoopInt", true, false, true)
            .set("moveTo", SUCCESS, FAILURE);

    rounds.tick().assertRan("moveTo").assertStatus(RUNNING);
    rounds.tick().assertRan().assertStatus(SUCCESS);
    rounds.tick().assertRan("moveTo").assertStatus(FAILURE);
  }

  @Test
  void aSwitchTakesTheNameOfACase() {
    Twin mood = Twin.of(PorterTree.class, "mood");

    mood.set("mood", "case_2").tick().assertStarted("second");
    mood.set("mood", "otherwise").tick().assertHalted("second").assertStatus(FAILURE);
  }

  @Test
  void aScriptCanChangeATestWithinATick() {
    Exploration counting = Twin.of(PorterCount.class).explore();

    assertTrue(
        assertThrows(AssertionError.class, () -> counting.check(tick -> tick.assertStarted()))
            .getMessage()
            .contains("twin.set(\"n == 0\", true, false).tick();"));
  }

  @Test
  void itIsExploredToTheEnd() {
    Coverage coverage = Coverage.of(PorterTree.class);

    assertTrue(
        coverage
            .twin()
            .explore()
            .check(tick -> assertTrue(tick.is("isClear") || !tick.isRunning("errand")))
            .complete());
    coverage.assertComplete();
  }

  @Test
  void aMeasuredTreeSharesItsKeysWithTheOriginal() {
    Profile.of(
            meter -> {
              var robot = new Porter();
              var original = new PorterTree(robot, new ManualClock());
              Behavior tree = meter.watch(original);
              original.setPatience(500);
              tree.tick();
              assertEquals(List.of(2, 2), List.of(original.getGoal(), robot.lastTarget));
              robot.arrives = true;
              while (tree.tick() == RUNNING) {
                assertEquals(robot.stop, robot.lastTarget);
              }
              assertEquals(SUCCESS, tree.status());
            })
        .assertAllocatesNothing();
  }
}

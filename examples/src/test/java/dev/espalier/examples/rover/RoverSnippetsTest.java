package dev.espalier.examples.rover;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;
import static dev.espalier.testkit.Event.halt;
import static dev.espalier.testkit.Event.start;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.ManualClock;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.Ticker;
import dev.espalier.testkit.Twin;
import org.junit.jupiter.api.Test;

/** The code that docs/run-loop.md and docs/testing.md show, in the form that they show it. */
class RoverSnippetsTest {
  @Test
  void theLoopEndsWithTheTree() {
    var world = new RoverWorld();
    world.eStopPressed = true;
    var rover = new Rover(world, line -> {});

    Ticker ticker = new Ticker(new RoverMission(rover), 20, MILLISECONDS);
    Runtime.getRuntime().addShutdownHook(new Thread(ticker::stop));
    Status result = ticker.run();

    assertEquals(FAILURE, result);
  }

  @Test
  void theWaitAdvancesAManualClock() {
    var world = new RoverWorld();
    world.localized = false;
    // The start of the turn presses the e-stop, so the second tick is the last.
    var rover = new Rover(world, line -> world.eStopPressed = true);

    ManualClock clock = new ManualClock();
    Behavior tree = new RoverMission(rover, clock);
    Status result = new Ticker(tree, 20, MILLISECONDS, clock, clock::advanceNanos).run();

    assertEquals(FAILURE, result);
    assertEquals(MILLISECONDS.toNanos(20), clock.nanoTime());
  }

  @Test
  void aTwinShowsATransition() {
    Twin rover =
        Twin.of(RoverMission.class)
            .setTrue("isHardwareSafe", "isEStopInactive", "isLocalized", "isPathValid")
            .setFalse("isEmergencyDetected", "isBatteryLow");

    rover.tick().assertStarted("followPlannedPath", "updateMap", "monitorEnvironment");

    rover
        .setTrue("isBatteryLow")
        .tick()
        .assertHalted("followPlannedPath", "updateMap", "monitorEnvironment")
        .assertOrder(halt("followPlannedPath"), start("returnToChargingStation"))
        .assertRunning("returnToChargingStation");
  }

  @Test
  void aTwinRunsOneLayer() {
    Twin recover = Twin.of(RoverMission.class, "recover").set("rotateInPlace", RUNNING, SUCCESS);

    recover.tick().assertRan("rotateInPlace");
    recover.tick().assertRan("rotateInPlace", "attemptRelocalization").assertStatus(SUCCESS);
  }

  @Test
  void nothingRunsWhileASafetyCheckFails() {
    Twin rover = Twin.of(RoverMission.class);

    rover
        .explore()
        .check(
            tick -> {
              if (!tick.is("isHardwareSafe") || !tick.is("isEStopInactive")) {
                tick.assertRan().assertRunning();
              }
            });
  }
}

package dev.espalier.examples.rover;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.Status;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RoverTest {
  private final RoverWorld world = new RoverWorld();
  private final List<String> log = new ArrayList<>();
  private final Behavior mission = new RoverMission(new Rover(world, log::add));

  /** Runs until the tree ends, or for this many ticks. */
  private Status run(int ticks) {
    for (int i = 0; i < ticks && mission.tick() == RUNNING; i++) {
      world.step();
    }
    return mission.status();
  }

  @Test
  void everyHandoverHaltsTheOldActionsBeforeItStartsTheNew() {
    new RoverScenario(log::add).play();

    assertEquals(
        """
        The mission begins
          start followPlannedPath
          start updateMap
          start monitorEnvironment
          result RUNNING
        All is well
          result RUNNING
        Localization is lost
          halt followPlannedPath
          halt updateMap
          halt monitorEnvironment
          start rotateInPlace
          result RUNNING
        Localization comes back
          halt rotateInPlace
          start followPlannedPath
          start updateMap
          start monitorEnvironment
          result RUNNING
        The battery runs low
          halt followPlannedPath
          halt updateMap
          halt monitorEnvironment
          start returnToChargingStation
          result RUNNING
        An emergency is detected
          halt returnToChargingStation
          start emergencyStop
          result SUCCESS
        The emergency is over
          start returnToChargingStation
          result RUNNING
        The e-stop is pressed
          halt returnToChargingStation
          result FAILURE
        """
            .lines()
            .toList(),
        log);
  }

  @Test
  void theMissionEndsAtTheGoalWithEverythingOff() {
    assertEquals(SUCCESS, run(50));
    assertEquals(RoverWorld.GOAL_METRES, world.positionMetres);
    assertEverythingOff();
  }

  @Test
  void aHardwareFaultSwitchesEverythingOffWithinTheTick() {
    run(3);
    assertTrue(world.metresPerStep > 0 && world.lidarOn && world.cameraOn);
    world.hardwareFault = true;

    assertEquals(FAILURE, mission.tick());
    assertEverythingOff();
  }

  @Test
  void rechargingGoesOnUntilTheBatteryIsFull() {
    run(3);
    world.batteryPercent = 15;

    assertEquals(SUCCESS, run(50));
    assertEquals(0, world.positionMetres);
    assertEquals(100, world.batteryPercent);
  }

  @Test
  void aLostRoverTurnsOnceAndRelocalizes() {
    world.localized = false;

    assertEquals(SUCCESS, run(50));
    assertEquals(List.of("start rotateInPlace", "start attemptRelocalization"), log);
    assertEquals(360, world.headingDegrees);
  }

  @Test
  void aBlockedPathStopsTheDrive() {
    run(3);
    world.pathBlocked = true;
    run(2);

    assertEquals(3, world.positionMetres);
    assertEquals(180, world.headingDegrees);
  }

  private void assertEverythingOff() {
    assertEquals(0, world.metresPerStep);
    assertFalse(world.lidarOn || world.cameraOn);
  }
}

package dev.espalier.examples.rover;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;
import static dev.espalier.testkit.Event.halt;
import static dev.espalier.testkit.Event.start;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.espalier.runtime.Behavior;
import dev.espalier.testkit.Coverage;
import dev.espalier.testkit.Meter;
import dev.espalier.testkit.Profile;
import dev.espalier.testkit.Twin;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The four kinds of test that a layered tree needs. Only the last one needs a rover. */
class RoverMissionTest {
  @RegisterExtension static final Coverage COVERAGE = Coverage.of(RoverMission.class).required();

  private static final String[] MISSION = {"followPlannedPath", "updateMap", "monitorEnvironment"};

  private final Twin rover =
      COVERAGE
          .twin()
          .setTrue("isHardwareSafe", "isEStopInactive", "isLocalized", "isPathValid")
          .setFalse("isEmergencyDetected", "isBatteryLow");

  @Nested
  class EachLayerAlone {
    @Test
    void anEmergencyStopsTheRoverWithinTheTick() {
      Twin modes = COVERAGE.twin("modes").setTrue("isEmergencyDetected");

      modes.tick().assertRan("emergencyStop").assertStatus(SUCCESS);
    }

    @Test
    void rechargingGoesOnWhenTheBatteryIsNoLongerLow() {
      Twin recharge =
          COVERAGE.twin("modes").setFalse("isEmergencyDetected").setTrue("isBatteryLow");

      recharge.tick().assertStarted("returnToChargingStation");
      recharge.setFalse("isBatteryLow").tick().assertRunning("returnToChargingStation");
    }

    @Test
    void theMissionDoesNotDriveOnWithoutItsMap() {
      Twin mission = COVERAGE.twin("mission");
      mission.tick().assertStarted(MISSION);

      mission
          .set("updateMap", FAILURE)
          .tick()
          .assertHalted("followPlannedPath", "monitorEnvironment")
          .assertStatus(FAILURE);
    }

    @Test
    void recoveryRelocalizesAfterTheTurn() {
      Twin recover = COVERAGE.twin("recover").set("rotateInPlace", RUNNING, SUCCESS);

      recover.tick().assertRan("rotateInPlace");
      recover.tick().assertRan("rotateInPlace", "attemptRelocalization").assertStatus(SUCCESS);
    }
  }

  @Nested
  class EachTransition {
    @Test
    void aLowBatteryHaltsTheMissionBeforeTheRoverTurnsHome() {
      rover.tick().assertStarted(MISSION);

      rover
          .setTrue("isBatteryLow")
          .tick()
          .assertHalted(MISSION)
          .assertOrder(halt("followPlannedPath"), start("returnToChargingStation"))
          .assertRunning("returnToChargingStation");
    }

    @ParameterizedTest
    @ValueSource(strings = {"isLocalized", "isPathValid"})
    void aLostRoverRecoversAndThenResumes(String guard) {
      rover.tick();

      rover.setFalse(guard).tick().assertHalted(MISSION).assertStarted("rotateInPlace");
      rover.setTrue(guard).tick().assertHalted("rotateInPlace").assertStarted(MISSION);
    }

    @Test
    void anEmergencyInterruptsTheWayHome() {
      rover.setTrue("isBatteryLow").tick();

      rover
          .setTrue("isEmergencyDetected")
          .tick()
          .assertOrder(halt("returnToChargingStation"), start("emergencyStop"))
          .assertRunning();
    }

    @ParameterizedTest
    @ValueSource(strings = {"isHardwareSafe", "isEStopInactive"})
    void aFailedSafetyCheckHaltsEverythingAndStartsNothing(String check) {
      rover.tick();

      rover.setFalse(check).tick().assertHalted(MISSION).assertRan().assertStatus(FAILURE);
    }
  }

  @Nested
  class ManyChangesAtOnce {
    @Test
    void theHighestLayerWins() {
      rover.tick();

      rover
          .setTrue("isEmergencyDetected", "isBatteryLow")
          .setFalse("isLocalized")
          .tick()
          .assertHalted(MISSION)
          .assertRan("emergencyStop");
    }

    @Test
    void whateverHappensItMovesOnlyWhenItIsSafe() {
      rover
          .explore()
          .check(
              tick -> {
                if (!tick.is("isHardwareSafe") || !tick.is("isEStopInactive")) {
                  tick.assertRan().assertRunning();
                } else if (tick.is("isEmergencyDetected")) {
                  tick.assertRan("emergencyStop").assertRunning();
                } else if (!tick.is("isLocalized")) {
                  tick.assertNotRunning("mission");
                }
              });
    }
  }

  @Nested
  class WithTheRealRover {
    @Test
    void theWorstTickFitsTheLoopAndNoTickAllocates() {
      Profile.of(this::aBadDay).assertAllocatesNothing().assertWorstTickWithin(20, MILLISECONDS);
    }

    private void aBadDay(Meter meter) {
      var world = new RoverWorld();
      Behavior mission = meter.watch(new RoverMission(new Rover(world, line -> {})));
      mission.tick();
      world.localized = false;
      while (mission.tick() == RUNNING) {
        world.step();
      }
      world.pathBlocked = true;
      mission.tick();
      world.batteryPercent = 15;
      mission.tick();
      world.emergency = true;
      mission.tick();
    }
  }
}

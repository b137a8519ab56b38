package dev.espalier.examples.drone;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.SUCCESS;
import static dev.espalier.testkit.Event.halt;
import static dev.espalier.testkit.Event.start;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.espalier.annotations.BehaviorTree;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Behavior;
import dev.espalier.testkit.Coverage;
import dev.espalier.testkit.Exploration;
import dev.espalier.testkit.Meter;
import dev.espalier.testkit.Profile;
import dev.espalier.testkit.Tick;
import dev.espalier.testkit.Twin;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The four kinds of test that a layered tree needs, and a planted fault for exploration to find.
 */
class DroneFlightTest {
  @RegisterExtension static final Coverage COVERAGE = Coverage.of(DroneFlight.class).required();

  private static final String[] SURVEY = {
    "flyMissionWaypoints", "captureAerialImages", "transmitTelemetry"
  };

  private final Twin drone =
      COVERAGE
          .twin()
          .setTrue("isFlightControllerHealthy", "isStructuralIntegritySafe")
          .setTrue("isGpsAccurate", "isWindAcceptable", "isGeofenceValid")
          .setFalse("isMotorFailure", "isBatteryCritical");

  /**
   * The planted fault: the landing is no latch, so an alarm that flickers breaks off the landing.
   */
  @BehaviorTree("FlawedFlight")
  static Node<Drone> flawed(TreeBuilder<Drone> bt) {
    return bt.reactiveSequence("safety")
        .condition(Drone::isFlightControllerHealthy)
        .condition(Drone::isStructuralIntegritySafe)
        .child(
            bt.priorities("modes")
                .when(Drone::isMotorFailure, Drone::immediateLanding)
                .latch(Drone::isBatteryCritical, Drone::emergencyReturnToLaunch)
                .otherwise(Drone::hoverInPlace));
  }

  private static void onlySafetyBreaksOffALanding(Tick tick) {
    if (tick.is("isFlightControllerHealthy") && tick.is("isStructuralIntegritySafe")) {
      assertFalse(tick.halted("immediateLanding"), "the landing was broken off");
    }
  }

  @Nested
  class EachLayerAlone {
    @Test
    void aLandingGoesOnWhenTheAlarmClears() {
      Twin land = COVERAGE.twin("modes").setTrue("isMotorFailure");

      land.tick().assertStarted("immediateLanding");
      land.setFalse("isMotorFailure").tick().assertRunning("immediateLanding");
    }

    @Test
    void aFailedLandingDoesNotFallThroughToTheSurvey() {
      Twin modes =
          COVERAGE.twin("modes").setTrue("isMotorFailure").set("immediateLanding", FAILURE);

      modes.tick().assertRan("immediateLanding").assertStatus(FAILURE);
    }

    @Test
    void theMissionWaitsForItsLastPacket() {
      Twin mission = COVERAGE.twin("mission");
      mission.set("flyMissionWaypoints", SUCCESS).set("captureAerialImages", SUCCESS);

      mission.tick().assertStarted(SURVEY).assertRunning("transmitTelemetry");
      mission
          .set("transmitTelemetry", SUCCESS)
          .tick()
          .assertRan("transmitTelemetry")
          .assertStatus(SUCCESS);
    }
  }

  @Nested
  class EachTransition {
    @ParameterizedTest
    @ValueSource(strings = {"isGpsAccurate", "isWindAcceptable", "isGeofenceValid"})
    void itHoversThroughBadConditions(String guard) {
      drone.tick();

      drone.setFalse(guard).tick().assertHalted(SURVEY).assertStarted("hoverInPlace");
      drone.setTrue(guard).tick().assertHalted("hoverInPlace").assertStarted(SURVEY);
    }

    @Test
    void eachEmergencyReleasesTheAutopilotBeforeTheNextCommand() {
      drone.tick();

      drone
          .setTrue("isBatteryCritical")
          .tick()
          .assertHalted(SURVEY)
          .assertOrder(halt("flyMissionWaypoints"), start("emergencyReturnToLaunch"));
      drone
          .setTrue("isMotorFailure")
          .tick()
          .assertHalted("emergencyReturnToLaunch")
          .assertOrder(halt("emergencyReturnToLaunch"), start("immediateLanding"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"isFlightControllerHealthy", "isStructuralIntegritySafe"})
    void aFailedSafetyCheckHaltsEvenALanding(String check) {
      drone.setTrue("isMotorFailure").tick();

      drone
          .setFalse(check)
          .tick()
          .assertHalted("immediateLanding")
          .assertRan()
          .assertStatus(FAILURE);
    }
  }

  @Nested
  class ManyChangesAtOnce {
    @Test
    void aMotorFailureOutranksAllElse() {
      drone
          .explore()
          .hold("isFlightControllerHealthy", "isStructuralIntegritySafe")
          .check(
              tick -> {
                if (tick.is("isMotorFailure")) {
                  tick.assertRan("immediateLanding")
                      .assertNotRunning("emergencyReturnToLaunch", "mission", "hoverInPlace");
                }
              });
    }

    @Test
    void aLandingIsSeenThrough() {
      drone.explore().check(DroneFlightTest::onlySafetyBreaksOffALanding);
    }

    @Test
    void explorationFindsThePlantedFaultAndShrinksIt() {
      Twin flawed =
          Twin.of(FlawedFlight.class)
              .setTrue("isFlightControllerHealthy", "isStructuralIntegritySafe")
              .setFalse("isMotorFailure", "isBatteryCritical");
      // Long random runs only, so that there is something to shrink.
      Exploration sample = flawed.explore().maxRuns(0).ticks(100);

      String report =
          assertThrows(
                  AssertionError.class,
                  () -> sample.check(DroneFlightTest::onlySafetyBreaksOffALanding))
              .getMessage();

      assertEquals(
          List.of(
              "twin.set(\"isMotorFailure\", true).tick();",
              "twin.set(\"isMotorFailure\", false).tick();"),
          report.lines().map(String::strip).filter(line -> line.startsWith("twin.")).toList());
    }
  }

  @Nested
  class WithTheRealDrone {
    @Test
    void theWorstTickFitsTheLoopAndNoTickAllocates() {
      Profile.of(this::aBadFlight).assertAllocatesNothing().assertWorstTickWithin(10, MILLISECONDS);
    }

    private void aBadFlight(Meter meter) {
      var world = new DroneWorld();
      Behavior flight = meter.watch(new DroneFlight(new Drone(world)));
      flight.tick();
      world.windMetresPerSecond = 20;
      flight.tick();
      world.batteryPercent = 10;
      flight.tick();
      world.motorFailure = true;
      flight.tick();
      flight.halt();
    }
  }
}

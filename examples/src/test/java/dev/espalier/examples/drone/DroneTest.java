package dev.espalier.examples.drone;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.espalier.examples.drone.DroneWorld.Mode;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.Status;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DroneTest {
  private final DroneWorld world = new DroneWorld();
  private final Behavior flight = new DroneFlight(new Drone(world));

  /** Runs until the tree ends, or for this many ticks. */
  private Status fly(int ticks) {
    for (int i = 0; i < ticks && flight.tick() == RUNNING; i++) {
      world.step();
    }
    return flight.status();
  }

  @BeforeEach
  void flyToTheThirdWaypoint() {
    fly(3);
    assertEquals(3, world.waypoint);
  }

  @Test
  void theMissionPhotographsEveryLeg() {
    assertEquals(SUCCESS, fly(50));
    assertEquals(DroneWorld.LAST_WAYPOINT, world.images);
    assertFalse(world.cameraOn);
  }

  static Stream<Consumer<DroneWorld>> badConditions() {
    return Stream.of(
        w -> w.gpsErrorMetres = 10, w -> w.windMetresPerSecond = 20, w -> w.fenceWaypoint = 2);
  }

  @ParameterizedTest
  @MethodSource("badConditions")
  void inBadConditionsItHovers(Consumer<DroneWorld> change) {
    change.accept(world);

    assertEquals(RUNNING, fly(5));
    assertEquals(Mode.HOVER, world.mode);
    assertEquals(List.of(3, 3, 3), List.of(world.waypoint, world.images, world.packets));
  }

  @Test
  void theMissionResumesWhenTheWindDrops() {
    world.windMetresPerSecond = 20;
    fly(2);
    world.windMetresPerSecond = 5;
    fly(1);

    assertEquals(Mode.WAYPOINTS, world.mode);
    assertEquals(4, world.waypoint);
  }

  @Test
  void aCriticalBatteryBringsItHome() {
    world.batteryPercent = 14;

    assertEquals(SUCCESS, fly(50));
    assertEquals(List.of(0, 0, 3), List.of(world.waypoint, world.altitudeMetres, world.images));
  }

  @Test
  void aMotorFailureOnTheWayHomeLandsItThereEvenIfTheAlarmClears() {
    world.batteryPercent = 14;
    fly(1);
    world.motorFailure = true;
    fly(1);
    assertEquals(Mode.LAND, world.mode);
    world.motorFailure = false;

    assertEquals(SUCCESS, fly(50));
    assertEquals(List.of(2, 0), List.of(world.waypoint, world.altitudeMetres));
  }

  static Stream<Consumer<DroneWorld>> faults() {
    return Stream.of(w -> w.controllerFault = true, w -> w.frameDamaged = true);
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aFailedSafetyCheckWithdrawsEveryCommandWithinTheTick(Consumer<DroneWorld> fault) {
    fault.accept(world);

    assertEquals(FAILURE, flight.tick());
    assertEquals(Mode.NO_COMMAND, world.mode);
    assertFalse(world.cameraOn);
  }
}

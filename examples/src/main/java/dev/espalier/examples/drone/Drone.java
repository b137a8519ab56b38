package dev.espalier.examples.drone;

import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.BehaviorTree;
import dev.espalier.annotations.Condition;
import dev.espalier.annotations.OnEnd;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.examples.drone.DroneWorld.Mode;
import dev.espalier.runtime.Status;

/** A survey drone that hovers, returns or lands when it cannot fly its mission. */
final class Drone {
  private final DroneWorld world;

  Drone(DroneWorld world) {
    this.world = world;
  }

  @BehaviorTree(onlyIf = {"isFlightControllerHealthy", "isStructuralIntegritySafe"})
  static Node<Drone> flight(TreeBuilder<Drone> bt) {
    return bt.reactiveSequence("safety")
        .condition(Drone::isFlightControllerHealthy)
        .condition(Drone::isStructuralIntegritySafe)
        .child(
            bt.reactiveFallback("modes")
                .child(
                    bt.sequence("land")
                        .condition(Drone::isMotorFailure)
                        .action(Drone::immediateLanding))
                .child(
                    bt.sequence("return")
                        .condition(Drone::isBatteryCritical)
                        .action(Drone::emergencyReturnToLaunch))
                .child(mission(bt))
                .action(Drone::hoverInPlace));
  }

  static Node<Drone> mission(TreeBuilder<Drone> bt) {
    return bt.reactiveSequence("mission")
        .condition(Drone::isGpsAccurate)
        .condition(Drone::isWindAcceptable)
        .condition(Drone::isGeofenceValid)
        .child(
            bt.parallel()
                .action(Drone::flyMissionWaypoints)
                .action(Drone::captureAerialImages)
                .action(Drone::transmitTelemetry));
  }

  @Condition
  boolean isFlightControllerHealthy() {
    return !world.controllerFault;
  }

  @Condition
  boolean isStructuralIntegritySafe() {
    return !world.frameDamaged;
  }

  @Condition
  boolean isMotorFailure() {
    return world.motorFailure;
  }

  @Condition
  boolean isBatteryCritical() {
    return world.batteryPercent < 15;
  }

  @Condition
  boolean isGpsAccurate() {
    return world.gpsErrorMetres < 3;
  }

  @Condition
  boolean isWindAcceptable() {
    return world.windMetresPerSecond < 12;
  }

  @Condition
  boolean isGeofenceValid() {
    return world.waypoint <= world.fenceWaypoint;
  }

  @Action(uses = "autopilot")
  Status immediateLanding() {
    world.mode = Mode.LAND;
    return untilLanded();
  }

  @Action(uses = "autopilot")
  Status emergencyReturnToLaunch() {
    world.mode = Mode.RETURN;
    return untilLanded();
  }

  @Action(
      uses = "autopilot",
      onlyIf = {"isGpsAccurate", "isWindAcceptable", "isGeofenceValid"})
  Status flyMissionWaypoints() {
    world.mode = Mode.WAYPOINTS;
    return untilLastWaypoint();
  }

  @Action(onlyIf = "isGeofenceValid")
  Status captureAerialImages() {
    world.cameraOn = true;
    return untilLastWaypoint();
  }

  @Action
  Status transmitTelemetry() {
    world.packets++;
    return untilLastWaypoint();
  }

  @Action(uses = "autopilot")
  Status hoverInPlace() {
    world.mode = Mode.HOVER;
    return RUNNING;
  }

  /** The old action ends before the new one starts, so this never wipes out a fresh command. */
  @OnEnd({"immediateLanding", "emergencyReturnToLaunch", "flyMissionWaypoints", "hoverInPlace"})
  void releaseAutopilot() {
    world.mode = Mode.NO_COMMAND;
  }

  @OnEnd("captureAerialImages")
  void switchCameraOff() {
    world.cameraOn = false;
  }

  private Status untilLanded() {
    return world.altitudeMetres == 0 ? SUCCESS : RUNNING;
  }

  private Status untilLastWaypoint() {
    return world.waypoint == DroneWorld.LAST_WAYPOINT ? SUCCESS : RUNNING;
  }
}

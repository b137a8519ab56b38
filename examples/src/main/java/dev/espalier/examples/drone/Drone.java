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
            bt.priorities("modes")
                .latch(Drone::isMotorFailure, Drone::immediateLanding)
                .latch(Drone::isBatteryCritical, Drone::emergencyReturnToLaunch)
                .when(canSurvey(bt), mission(bt))
                .otherwise(Drone::hoverInPlace));
  }

  static Node<Drone> canSurvey(TreeBuilder<Drone> bt) {
    return bt.sequence("canSurvey")
        .condition(Drone::isGpsAccurate)
        .condition(Drone::isWindAcceptable)
        .condition(Drone::isGeofenceValid);
  }

  static Node<Drone> mission(TreeBuilder<Drone> bt) {
    return bt.parallel("mission")
        .action(Drone::flyMissionWaypoints)
        .action(Drone::captureAerialImages)
        .action(Drone::transmitTelemetry);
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

  @Action(uses = "autopilot", unless = "isMotorFailure")
  Status emergencyReturnToLaunch() {
    world.mode = Mode.RETURN;
    return untilLanded();
  }

  @Action(
      uses = "autopilot",
      onlyIf = {"isGpsAccurate", "isWindAcceptable", "isGeofenceValid"},
      unless = {"isMotorFailure", "isBatteryCritical"})
  Status flyMissionWaypoints() {
    world.mode = Mode.WAYPOINTS;
    return untilLastWaypoint();
  }

  @Action(
      onlyIf = "isGeofenceValid",
      unless = {"isMotorFailure", "isBatteryCritical"})
  Status captureAerialImages() {
    world.cameraOn = true;
    return untilLastWaypoint();
  }

  @Action(unless = {"isMotorFailure", "isBatteryCritical"})
  Status transmitTelemetry() {
    world.packets++;
    return untilLastWaypoint();
  }

  @Action(
      uses = "autopilot",
      unless = {"isMotorFailure", "isBatteryCritical"})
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

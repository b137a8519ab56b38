package dev.espalier.examples.rover;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.BehaviorTree;
import dev.espalier.annotations.Condition;
import dev.espalier.annotations.OnEnd;
import dev.espalier.annotations.OnHalt;
import dev.espalier.annotations.OnStart;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Status;
import java.util.function.Consumer;

/** A rover whose mission gives way to recharging, to emergencies and to its safety checks. */
final class Rover {
  private final RoverWorld world;
  private final Consumer<String> log;
  private int turnEndDegrees;

  Rover(RoverWorld world, Consumer<String> log) {
    this.world = world;
    this.log = log;
  }

  @BehaviorTree(
      onlyIf = {"isHardwareSafe", "isEStopInactive"},
      unless = "isEmergencyDetected",
      except = "emergencyStop")
  static Node<Rover> mission(TreeBuilder<Rover> bt) {
    return bt.reactiveSequence("safety")
        .condition(Rover::isHardwareSafe)
        .condition(Rover::isEStopInactive)
        .child(
            bt.priorities("modes")
                .when(Rover::isEmergencyDetected, Rover::emergencyStop)
                .latch(Rover::isBatteryLow, Rover::returnToChargingStation)
                .when(
                    bt.sequence("ready")
                        .condition(Rover::isLocalized)
                        .condition(Rover::isPathValid),
                    bt.parallel("mission")
                        .action(Rover::followPlannedPath)
                        .action(Rover::updateMap)
                        .action(Rover::monitorEnvironment))
                .otherwise(
                    bt.sequence("recover")
                        .action(Rover::rotateInPlace)
                        .action(Rover::attemptRelocalization)));
  }

  @Condition
  boolean isHardwareSafe() {
    return !world.hardwareFault;
  }

  @Condition
  boolean isEStopInactive() {
    return !world.eStopPressed;
  }

  @Condition
  boolean isEmergencyDetected() {
    return world.emergency;
  }

  @Condition
  boolean isBatteryLow() {
    return world.batteryPercent < 20;
  }

  @Condition
  boolean isLocalized() {
    return world.localized;
  }

  /** A condition may return a Status. With RUNNING in here, this class would not compile. */
  @Condition
  Status isPathValid() {
    return world.pathBlocked ? FAILURE : SUCCESS;
  }

  @Action(uses = "wheels")
  void emergencyStop() {
    log.accept("start emergencyStop");
    world.brakeOn = true;
  }

  @Action(uses = "wheels")
  Status returnToChargingStation() {
    driveTowards(0);
    return world.batteryPercent == 100 ? SUCCESS : RUNNING;
  }

  @Action(
      uses = "wheels",
      onlyIf = {"isLocalized", "isPathValid"})
  Status followPlannedPath() {
    driveTowards(RoverWorld.GOAL_METRES);
    return untilAtGoal();
  }

  @Action(onlyIf = "isLocalized")
  Status updateMap() {
    world.lidarOn = true;
    return untilAtGoal();
  }

  @Action
  Status monitorEnvironment() {
    world.cameraOn = true;
    return untilAtGoal();
  }

  @Action(uses = "wheels")
  Status rotateInPlace() {
    world.degreesPerStep = 90;
    return world.headingDegrees >= turnEndDegrees ? SUCCESS : RUNNING;
  }

  @Action
  void attemptRelocalization() {
    log.accept("start attemptRelocalization");
    world.localized = true;
  }

  @OnStart({"returnToChargingStation", "followPlannedPath", "rotateInPlace"})
  void releaseBrake() {
    world.brakeOn = false;
  }

  @OnEnd({"returnToChargingStation", "followPlannedPath", "rotateInPlace"})
  void stopWheels() {
    world.metresPerStep = 0;
    world.degreesPerStep = 0;
  }

  @OnEnd("updateMap")
  void switchLidarOff() {
    world.lidarOn = false;
  }

  @OnEnd("monitorEnvironment")
  void switchCameraOff() {
    world.cameraOn = false;
  }

  @OnStart("rotateInPlace")
  void planFullTurn() {
    turnEndDegrees = world.headingDegrees + 360;
  }

  private void driveTowards(int metres) {
    world.metresPerStep = Integer.signum(metres - world.positionMetres);
  }

  private Status untilAtGoal() {
    return world.positionMetres == RoverWorld.GOAL_METRES ? SUCCESS : RUNNING;
  }

  // The hooks below only tell the scenario what happens.

  @OnStart("returnToChargingStation")
  void logReturnStart() {
    log.accept("start returnToChargingStation");
  }

  @OnHalt("returnToChargingStation")
  void logReturnHalt() {
    log.accept("halt returnToChargingStation");
  }

  @OnStart("followPlannedPath")
  void logPathStart() {
    log.accept("start followPlannedPath");
  }

  @OnHalt("followPlannedPath")
  void logPathHalt() {
    log.accept("halt followPlannedPath");
  }

  @OnStart("updateMap")
  void logMapStart() {
    log.accept("start updateMap");
  }

  @OnHalt("updateMap")
  void logMapHalt() {
    log.accept("halt updateMap");
  }

  @OnStart("monitorEnvironment")
  void logMonitorStart() {
    log.accept("start monitorEnvironment");
  }

  @OnHalt("monitorEnvironment")
  void logMonitorHalt() {
    log.accept("halt monitorEnvironment");
  }

  @OnStart("rotateInPlace")
  void logRotationStart() {
    log.accept("start rotateInPlace");
  }

  @OnHalt("rotateInPlace")
  void logRotationHalt() {
    log.accept("halt rotateInPlace");
  }
}

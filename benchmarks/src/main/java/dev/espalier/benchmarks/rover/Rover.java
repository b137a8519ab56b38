package dev.espalier.benchmarks.rover;

import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.BehaviorTree;
import dev.espalier.annotations.Condition;
import dev.espalier.annotations.OnHalt;
import dev.espalier.annotations.XmlTree;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Status;

/**
 * The leaves that every contender calls. They cost next to nothing, so the tree is what is timed.
 */
@XmlTree(value = "XmlRover", file = "rover.xml")
class Rover {
  int world;
  int work;

  /**
   * The example's tree, with its two guarded sequences made reactive so that gdx-ai can express it.
   */
  @BehaviorTree("GeneratedRover")
  static Node<Rover> tree(TreeBuilder<Rover> bt) {
    return bt.reactiveSequence("safety")
        .condition(Rover::isHardwareSafe)
        .condition(Rover::isEStopInactive)
        .child(
            bt.reactiveFallback("priorities")
                .child(
                    bt.reactiveSequence("emergency")
                        .condition(Rover::isEmergencyDetected)
                        .action(Rover::emergencyStop))
                .child(
                    bt.reactiveSequence("recharge")
                        .condition(Rover::isBatteryLow)
                        .action(Rover::returnToChargingStation))
                .child(
                    bt.reactiveSequence("mission")
                        .condition(Rover::isLocalized)
                        .condition(Rover::isPathValid)
                        .child(
                            bt.parallel()
                                .action(Rover::followPlannedPath)
                                .action(Rover::updateMap)
                                .action(Rover::monitorEnvironment)))
                .child(
                    bt.sequence("recover")
                        .action(Rover::rotateInPlace)
                        .action(Rover::attemptRelocalization)));
  }

  @Condition
  boolean isHardwareSafe() {
    return (world & Worlds.HARDWARE_SAFE) != 0;
  }

  @Condition
  boolean isEStopInactive() {
    return (world & Worlds.E_STOP_INACTIVE) != 0;
  }

  @Condition
  boolean isEmergencyDetected() {
    return (world & Worlds.EMERGENCY) != 0;
  }

  @Condition
  boolean isBatteryLow() {
    return (world & Worlds.BATTERY_LOW) != 0;
  }

  @Condition
  boolean isLocalized() {
    return (world & Worlds.LOCALIZED) != 0;
  }

  @Condition
  boolean isPathValid() {
    return (world & Worlds.PATH_VALID) != 0;
  }

  @Action
  Status emergencyStop() {
    work += 1;
    return (world & Worlds.DONE) != 0 ? SUCCESS : RUNNING;
  }

  @Action
  Status returnToChargingStation() {
    work += 2;
    return (world & Worlds.DONE) != 0 ? SUCCESS : RUNNING;
  }

  @Action
  Status followPlannedPath() {
    work += 3;
    return (world & Worlds.DONE) != 0 ? SUCCESS : RUNNING;
  }

  @Action
  Status updateMap() {
    work += 4;
    return (world & Worlds.DONE) != 0 ? SUCCESS : RUNNING;
  }

  @Action
  Status monitorEnvironment() {
    work += 5;
    return (world & Worlds.DONE) != 0 ? SUCCESS : RUNNING;
  }

  @Action
  Status rotateInPlace() {
    work += 6;
    return (world & Worlds.DONE) != 0 ? SUCCESS : RUNNING;
  }

  @Action
  Status attemptRelocalization() {
    work += 7;
    return (world & Worlds.DONE) != 0 ? SUCCESS : RUNNING;
  }

  @OnHalt("emergencyStop")
  void haltEmergencyStop() {
    work += 11;
  }

  @OnHalt("returnToChargingStation")
  void haltReturnToChargingStation() {
    work += 12;
  }

  @OnHalt("followPlannedPath")
  void haltFollowPlannedPath() {
    work += 13;
  }

  @OnHalt("updateMap")
  void haltUpdateMap() {
    work += 14;
  }

  @OnHalt("monitorEnvironment")
  void haltMonitorEnvironment() {
    work += 15;
  }

  @OnHalt("rotateInPlace")
  void haltRotateInPlace() {
    work += 16;
  }

  @OnHalt("attemptRelocalization")
  void haltAttemptRelocalization() {
    work += 17;
  }
}

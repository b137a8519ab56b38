package dev.espalier.benchmarks.rover;

import dev.espalier.runtime.Status;
import java.util.ArrayList;
import java.util.List;

/** Notes every call, and lets a test interfere with it. */
class TracedRover extends Rover {
  final List<String> calls = new ArrayList<>();

  void called(String name) {
    calls.add(name);
  }

  Status acted(String name, Status result) {
    called(name);
    return result;
  }

  @Override
  boolean isHardwareSafe() {
    called("isHardwareSafe");
    return super.isHardwareSafe();
  }

  @Override
  boolean isEStopInactive() {
    called("isEStopInactive");
    return super.isEStopInactive();
  }

  @Override
  boolean isEmergencyDetected() {
    called("isEmergencyDetected");
    return super.isEmergencyDetected();
  }

  @Override
  boolean isBatteryLow() {
    called("isBatteryLow");
    return super.isBatteryLow();
  }

  @Override
  boolean isLocalized() {
    called("isLocalized");
    return super.isLocalized();
  }

  @Override
  boolean isPathValid() {
    called("isPathValid");
    return super.isPathValid();
  }

  @Override
  Status emergencyStop() {
    return acted("emergencyStop", super.emergencyStop());
  }

  @Override
  Status returnToChargingStation() {
    return acted("returnToChargingStation", super.returnToChargingStation());
  }

  @Override
  Status followPlannedPath() {
    return acted("followPlannedPath", super.followPlannedPath());
  }

  @Override
  Status updateMap() {
    return acted("updateMap", super.updateMap());
  }

  @Override
  Status monitorEnvironment() {
    return acted("monitorEnvironment", super.monitorEnvironment());
  }

  @Override
  Status rotateInPlace() {
    return acted("rotateInPlace", super.rotateInPlace());
  }

  @Override
  Status attemptRelocalization() {
    return acted("attemptRelocalization", super.attemptRelocalization());
  }

  @Override
  void haltEmergencyStop() {
    called("halt emergencyStop");
  }

  @Override
  void haltReturnToChargingStation() {
    called("halt returnToChargingStation");
  }

  @Override
  void haltFollowPlannedPath() {
    called("halt followPlannedPath");
  }

  @Override
  void haltUpdateMap() {
    called("halt updateMap");
  }

  @Override
  void haltMonitorEnvironment() {
    called("halt monitorEnvironment");
  }

  @Override
  void haltRotateInPlace() {
    called("halt rotateInPlace");
  }

  @Override
  void haltAttemptRelocalization() {
    called("halt attemptRelocalization");
  }
}

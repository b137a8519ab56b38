package dev.espalier.examples.rover;

/** A rover on a straight track, with its charging station at metre 0. */
final class RoverWorld {
  static final int GOAL_METRES = 10;

  boolean hardwareFault;
  boolean eStopPressed;
  boolean emergency;
  boolean localized = true;
  boolean pathBlocked;
  int batteryPercent = 100;
  int positionMetres;
  int headingDegrees;

  int metresPerStep;
  int degreesPerStep;
  boolean brakeOn;
  boolean lidarOn;
  boolean cameraOn;

  void step() {
    if (!brakeOn) {
      positionMetres += metresPerStep;
      headingDegrees += degreesPerStep;
    }
    if (positionMetres == 0) {
      batteryPercent = Math.min(100, batteryPercent + 25);
    } else {
      batteryPercent = Math.max(0, batteryPercent - 1);
    }
  }
}

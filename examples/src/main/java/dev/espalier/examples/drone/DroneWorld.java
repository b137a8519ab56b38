package dev.espalier.examples.drone;

/** A drone over a line of waypoints, launched from waypoint 0. */
final class DroneWorld {
  /** What the autopilot has been told to do. */
  enum Mode {
    NO_COMMAND,
    HOVER,
    WAYPOINTS,
    RETURN,
    LAND
  }

  static final int LAST_WAYPOINT = 8;

  boolean controllerFault;
  boolean frameDamaged;
  boolean motorFailure;
  int batteryPercent = 100;
  double gpsErrorMetres = 1;
  double windMetresPerSecond = 3;
  int fenceWaypoint = LAST_WAYPOINT;
  int waypoint;
  int altitudeMetres = 30;

  Mode mode = Mode.NO_COMMAND;
  boolean cameraOn;
  int images;
  int packets;

  void step() {
    batteryPercent = Math.max(0, batteryPercent - 1);
    if (cameraOn) {
      images++;
    }
    if (mode == Mode.WAYPOINTS) {
      waypoint++;
    } else if (mode == Mode.RETURN && waypoint > 0) {
      waypoint--;
    } else if (mode == Mode.RETURN || mode == Mode.LAND) {
      altitudeMetres = Math.max(0, altitudeMetres - 10);
    }
  }
}

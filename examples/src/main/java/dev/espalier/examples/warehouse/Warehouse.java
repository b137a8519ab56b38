package dev.espalier.examples.warehouse;

import java.util.ArrayList;
import java.util.List;

/** A robot on a grid. It moves a cell per step, for one percent of its battery. */
final class Warehouse {
  static final Waypoint CHARGER = new Waypoint(0, 0);

  final List<Waypoint> scanned = new ArrayList<>();
  int batteryPercent = 100;
  int x;
  int y;
  int speedX;
  int speedY;

  boolean isAt(Waypoint waypoint) {
    return x == waypoint.x() && y == waypoint.y();
  }

  void step() {
    if (speedX == 0 && speedY == 0) {
      if (isAt(CHARGER)) {
        batteryPercent = Math.min(100, batteryPercent + 10);
      }
    } else if (batteryPercent > 0) {
      x += speedX;
      y += speedY;
      batteryPercent--;
    }
  }
}

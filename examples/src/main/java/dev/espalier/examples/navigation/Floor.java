package dev.espalier.examples.navigation;

import java.util.Arrays;

/**
 * Two rooms with two doors, in ticks of 50 ms. The near door shuts, the map gets an obstacle that
 * is not there, and the robot catches on a rug until it backs off.
 */
public final class Floor {
  static final int WIDTH = 9;
  private static final String PLAN =
      "" + "#########" + "#R..a..G#" + "#...#...#" + "#...b.~.#" + "#########";
  static final int CELLS = PLAN.length();
  static final int GOAL = PLAN.indexOf('G');
  static final int TICK_MILLIS = 50;
  private static final int[] MOVES = {1, WIDTH, -WIDTH, -1};
  private static final int TICKS_PER_STEP = 12;

  private final int[] frontier = new int[CELLS];
  int ticks;
  int robot;
  boolean usedFarDoor;
  private boolean hasGhost;
  private boolean isCaught;
  private int progress;

  Floor() {
    reset();
  }

  void reset() {
    ticks = 0;
    progress = 0;
    robot = PLAN.indexOf('R');
    usedFarDoor = false;
    hasGhost = false;
    isCaught = false;
  }

  void advance() {
    hasGhost |= ++ticks == 35;
  }

  /** Whether the goal can be reached, as far as the map knows. */
  boolean plan(int goal, Route route) {
    Arrays.fill(route.steps, Route.UNREACHABLE);
    route.steps[goal] = 0;
    frontier[0] = goal;
    int end = 1;
    for (int next = 0; next < end; next++) {
      for (int move : MOVES) {
        int cell = frontier[next] + move;
        if (isOpen(cell)
            && !(hasGhost && PLAN.charAt(cell) == 'b')
            && route.steps[cell] == Route.UNREACHABLE) {
          route.steps[cell] = route.steps[frontier[next]] + 1;
          frontier[end++] = cell;
        }
      }
    }
    return route.steps[robot] != Route.UNREACHABLE;
  }

  /** Drives for one tick, unless the robot is caught. */
  boolean drive(Route route) {
    if (!isCaught && ++progress % TICKS_PER_STEP == 0) {
      for (int move : MOVES) {
        if (isOpen(robot + move) && route.steps[robot + move] < route.steps[robot]) {
          robot += move;
          usedFarDoor |= PLAN.charAt(robot) == 'b';
          isCaught = PLAN.charAt(robot) == '~';
          break;
        }
      }
    }
    return !isCaught;
  }

  void clearMap() {
    hasGhost = false;
  }

  void backOff() {
    isCaught = false;
  }

  private boolean isOpen(int cell) {
    return PLAN.charAt(cell) != '#' && !(PLAN.charAt(cell) == 'a' && ticks >= 10);
  }
}

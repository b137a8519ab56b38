package dev.espalier.examples.navigation;

/** The way to a goal, as the number of steps from each cell. A new plan overwrites the old one. */
public final class Route {
  static final int UNREACHABLE = Integer.MAX_VALUE;

  final int[] steps = new int[Floor.CELLS];
}

package dev.espalier.examples.warehouse;

/** A place on the warehouse's grid. */
record Waypoint(int x, int y) {}

package dev.espalier.examples.warehouse;

import static dev.espalier.runtime.Status.SUCCESS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.runtime.Behavior;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InspectorTest {
  private static final Waypoint A = new Waypoint(5, 0);
  private static final Waypoint B = new Waypoint(5, 10);
  private static final Waypoint C = new Waypoint(15, 10);

  private final Warehouse warehouse = new Warehouse();
  private final Inspector inspector = new Inspector(warehouse);
  private final Behavior patrol = new InspectorPatrol(inspector);

  @BeforeEach
  void planTheRoute() {
    inspector.route.addAll(List.of(A, B, C));
  }

  private void runUntil(BooleanSupplier goal) {
    for (int ticks = 0; !goal.getAsBoolean(); ticks++) {
      assertTrue(ticks < 200, "never got there");
      patrol.tick();
      warehouse.step();
    }
  }

  private void finishTheRound() {
    runUntil(() -> patrol.status() == SUCCESS);
  }

  @Test
  void itScansEveryWaypointInOrder() {
    finishTheRound();

    assertEquals(List.of(A, B, C), warehouse.scanned);
    assertTrue(warehouse.isAt(C));
  }

  @ParameterizedTest
  @ValueSource(ints = {32, 34, 35, 40, 44, 45, 50})
  void itResumesAfterChargingWhereverTheBatteryRunsLow(int batteryPercent) {
    warehouse.batteryPercent = batteryPercent;
    runUntil(() -> warehouse.batteryPercent == 100);
    assertNotEquals(SUCCESS, patrol.status());
    finishTheRound();

    assertEquals(List.of(A, B, C), warehouse.scanned);
  }

  @Test
  void aWaypointAddedOnTheWayIsVisited() {
    runUntil(() -> warehouse.scanned.contains(A));
    inspector.route.add(A);
    finishTheRound();

    assertEquals(List.of(A, B, C, A), warehouse.scanned);
  }

  @Test
  void aResetBeginsTheRoundAgain() {
    runUntil(() -> warehouse.scanned.contains(B));
    patrol.reset();
    finishTheRound();

    assertEquals(List.of(A, B, A, B, C), warehouse.scanned);
  }

  @Test
  void anEmptyRouteIsDoneAtOnce() {
    inspector.route.clear();

    assertEquals(SUCCESS, patrol.tick());
  }
}

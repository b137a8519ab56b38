package dev.espalier.examples.courier;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.ManualClock;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

class CourierTest {
  private final CompletableFuture<Boolean> plan = new CompletableFuture<>();
  private final Dock dock = new Dock();
  private final Courier courier = new Courier(() -> plan, dock);
  private final ManualClock clock = new ManualClock();
  private final Behavior delivery = new CourierDelivery(courier, clock);

  private void runUntil(BooleanSupplier goal) {
    plan.complete(true);
    for (int ticks = 0; !goal.getAsBoolean(); ticks++) {
      assertTrue(ticks < 200, "never got there");
      assertEquals(RUNNING, delivery.tick());
    }
  }

  @Test
  void itPlansDrivesUnloadsAndDocks() {
    assertEquals(RUNNING, delivery.tick());
    assertEquals(0, courier.odometerMetres);
    runUntil(() -> courier.lift.heightCentimetres == 80);
    assertEquals(5, courier.odometerMetres);
    courier.lift.loaded = false;
    runUntil(() -> dock.beaconOn);
    assertEquals(0, courier.lift.heightCentimetres);
    dock.contact = true;

    assertEquals(SUCCESS, delivery.tick());
    assertFalse(dock.beaconOn);
  }

  @Test
  void aSlowPlannerIsCancelled() {
    delivery.tick();
    clock.advanceMillis(2000);

    assertEquals(FAILURE, delivery.tick());
    assertTrue(plan.isCancelled());
  }

  @Test
  void withoutARouteItStaysPut() {
    plan.complete(false);

    assertEquals(FAILURE, delivery.tick());
    assertEquals(0, courier.odometerMetres);
  }

  @Test
  void theControlNodeFollowsTheLane() {
    runUntil(() -> courier.odometerMetres == 2);
    assertEquals("road", courier.surface);
    courier.lane = 1;
    delivery.tick();

    assertEquals("pavement", courier.surface);
  }

  @Test
  void theDecoratorGivesEachTrip100Metres() {
    courier.metresToGo = 500;
    for (int odometer : new int[] {100, 200}) {
      runUntil(() -> courier.odometerMetres == odometer);
      assertEquals(FAILURE, delivery.tick());
    }
  }

  @Test
  void aHaltHookGetsTheArgumentsOfItsAction() {
    runUntil(() -> courier.lift.heightCentimetres == 40);
    delivery.halt();

    assertEquals("Stopped at 40 cm on the way to 80 cm", courier.lift.message);
  }

  @Test
  void theNestedTreeIsHaltedWithTheOuterOne() {
    courier.lift.loaded = false;
    runUntil(() -> dock.beaconOn);
    delivery.halt();

    assertFalse(dock.beaconOn);
  }
}

package dev.espalier.examples.manual;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.ManualClock;
import dev.espalier.runtime.Status;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each pattern of docs/patterns.md does what the page says. */
class PatternsTest {
  private static final double STRIPES = 0.5;
  private static final double WIRE = 0.2;
  private static final double HOME = 0.3;

  private final Mower mower = new Mower();
  private final ManualClock clock = new ManualClock();
  private final Behavior day = new MowerDay(mower, clock);

  @BeforeEach
  void startMowing() {
    assertTick(RUNNING, STRIPES, true);
  }

  @Test
  void liftingStopsEverything() {
    mower.lifted = true;
    assertTick(FAILURE, 0, false);
  }

  @Test
  void shelteringEndsWithTheRain() {
    mower.raining = true;
    assertTick(RUNNING, HOME, false);
    mower.raining = false;
    assertTick(RUNNING, STRIPES, true);
  }

  @Test
  void rechargingGoesOnUntilTheBatteryIsFull() {
    mower.batteryPercent = 19;
    assertTick(RUNNING, HOME, false);
    mower.atDock = true;
    mower.batteryPercent = 50;
    assertTick(RUNNING, 0, false);
    mower.batteryPercent = 95;
    assertTick(SUCCESS, 0, false);
    assertTick(RUNNING, STRIPES, true);
  }

  @Test
  void aBlockedPathPausesTheWork() {
    mower.pathBlocked = true;
    assertTick(RUNNING, 0, false);
    mower.pathBlocked = false;
    assertTick(RUNNING, STRIPES, true);
  }

  @Test
  void theBladeStopsWhenTheDrivingEnds() {
    mower.stripesLeft = 0;
    assertTick(SUCCESS, 0, false);
  }

  @Test
  void navigationUsesTheBestSensorThatWorks() {
    mower.gpsFix = false;
    assertTick(RUNNING, WIRE, true);
    mower.gpsFix = true;
    assertTick(RUNNING, STRIPES, true);
    mower.gpsFix = false;
    mower.wireSignal = false;
    assertTick(FAILURE, 0, false);
  }

  @Test
  void dockingGetsThreeAttemptsOfAMinuteEach() {
    mower.batteryPercent = 19;
    for (int attempt = 0; attempt < 3; attempt++) {
      assertTick(RUNNING, HOME, false);
      assertFalse(mower.helpWanted);
      clock.advanceSeconds(60);
    }
    assertTick(RUNNING, 0, false);
    assertTrue(mower.helpWanted);
  }

  private void assertTick(Status status, double metresPerSecond, boolean bladeOn) {
    assertEquals(status, day.tick());
    assertEquals(metresPerSecond, mower.metresPerSecond);
    assertEquals(bladeOn, mower.bladeOn);
  }
}

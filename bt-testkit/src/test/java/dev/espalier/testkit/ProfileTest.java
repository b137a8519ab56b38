package dev.espalier.testkit;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.testkit.Messages.assertMatches;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.ManualClock;
import dev.espalier.testkit.fixtures.Crane;
import dev.espalier.testkit.fixtures.CraneShift;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ProfileTest {
  private final ManualClock stopwatch = new ManualClock();

  private Profile profile(BiConsumer<Crane<String>, Behavior> scenario) {
    return Profile.of(
        stopwatch,
        meter -> {
          var crane = new Crane<String>(stopwatch);
          scenario.accept(crane, meter.watch(new CraneShift<>(crane, new ManualClock())));
        });
  }

  /** The alarm comes first, so no tick has the warning and a halt together. */
  private static void everything(Crane<String> crane, Behavior shift) {
    crane.alarm = true;
    shift.tick();
    crane.alarm = false;
    crane.stopwatch.advance(1, SECONDS);
    crane.garbage = new long[100];
    crane.liftMicros = 700;
    shift.tick();
    shift.halt();
  }

  @Test
  void theWorstTickJoinsSlowestCallsThatNeverMet() {
    Profile profile = profile(ProfileTest::everything);

    assertEquals(3_210_000, profile.worstTickNanos());
    profile.assertWorstTickWithin(3210, TimeUnit.MICROSECONDS);
    assertMatches(
        """
        The worst tick of CraneShift takes 3.21 ms, and the deadline is 3 ms.
              2 ms  warn (Crane.java:N)
            700 us  lift (Crane.java:N)
            500 us  the halt of lift (Crane.java:N)
             10 us  hasAlarm (Crane.java:N)""",
        assertThrows(
                AssertionError.class, () -> profile.assertWorstTickWithin(3, TimeUnit.MILLISECONDS))
            .getMessage());
  }

  @Test
  void aLeafThatWasNotMeasuredIsNotTakenAsFree() {
    Profile profile = profile((crane, shift) -> shift.tick());

    assertMatches(
        """
        The worst tick of CraneShift is not known, because the scenario left leaves out.
          never called: warn (Crane.java:N)
          never halted: lift (Crane.java:N)
          fix: lead the scenario there, or state a time with assume(name, amount, unit).""",
        assertThrows(AssertionError.class, () -> profile.assertWorstTickWithin(1, SECONDS))
            .getMessage());
    assertEquals(
        7_010_000,
        profile
            .assume("warn", 5, TimeUnit.MILLISECONDS)
            .assume("lift", 1, TimeUnit.MILLISECONDS)
            .worstTickNanos());
  }

  @Test
  void aHiccupInOneRoundIsIgnored() {
    int[] round = {0};
    Profile profile =
        profile(
            (crane, shift) -> {
              crane.liftMicros = ++round[0] == 3 ? 1_000_000 : 1;
              crane.liftAllocates = round[0] == 3;
              everything(crane, shift);
            });

    assertEquals(3_210_000, profile.assertAllocatesNothing().worstTickNanos());
  }

  @Test
  void itNamesTheLeafAndTheHaltThatAllocate() {
    Profile profile =
        profile(
            (crane, shift) -> {
              shift.tick();
              crane.liftAllocates = true;
              crane.brakeAllocates = true;
              shift.tick();
              shift.tick();
              shift.halt();
            });

    assertMatches(
        """
        CraneShift allocates, in a scenario of 3 ticks:
          256 bytes in lift (Crane.java:N), first in tick 2
          128 bytes in the halt of lift (Crane.java:N), first in tick 3""",
        assertThrows(AssertionError.class, profile::assertAllocatesNothing).getMessage());
  }

  @Test
  void theWatchedTreeKeepsItsClock() {
    Profile.of(
        meter -> {
          var clock = new ManualClock();
          Behavior shift = meter.watch(new CraneShift<>(new Crane<String>(stopwatch), clock));
          assertEquals(RUNNING, shift.tick());
          clock.advance(1, SECONDS);
          assertEquals(FAILURE, shift.tick());
        });
  }

  @Test
  void aScenarioThatTicksTheOriginalIsRefused() {
    Consumer<Meter> scenario =
        meter -> {
          Behavior original = new CraneShift<>(new Crane<String>(stopwatch));
          meter.watch(original);
          original.tick();
        };

    assertTrue(
        assertThrows(IllegalStateException.class, () -> Profile.of(scenario))
            .getMessage()
            .contains("measured nothing"));
  }
}

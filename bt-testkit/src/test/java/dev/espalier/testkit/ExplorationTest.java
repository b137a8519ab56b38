package dev.espalier.testkit;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.runtime.Behavior;
import dev.espalier.testkit.fixtures.CartCareless;
import dev.espalier.testkit.fixtures.CartDeep;
import dev.espalier.testkit.fixtures.CartLayers;
import dev.espalier.testkit.fixtures.CartSpecials;
import dev.espalier.testkit.fixtures.CartTimers;
import dev.espalier.testkit.fixtures.CartValues;
import dev.espalier.testkit.fixtures.HoistCounted;
import dev.espalier.testkit.fixtures.HoistForgetful;
import dev.espalier.testkit.fixtures.HoistGuarded;
import dev.espalier.testkit.fixtures.HoistHasty;
import dev.espalier.testkit.fixtures.HoistLate;
import dev.espalier.testkit.fixtures.HoistPaced;
import dev.espalier.testkit.fixtures.HoistReporting;
import dev.espalier.testkit.fixtures.StubRobotShow;
import java.io.EOFException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class ExplorationTest {
  private static final Consumer<Tick> STOPS_WHEN_UNSAFE =
      tick -> {
        if (!tick.is("isSafe")) {
          tick.assertRunning();
        }
      };

  private static Twin calm(Class<? extends Behavior> tree) {
    return Twin.of(tree).setTrue("isSafe").setFalse("isLow");
  }

  private static List<String> runIn(Executable exploration) {
    return assertThrows(AssertionError.class, exploration)
        .getMessage()
        .lines()
        .filter(line -> line.matches("    (twin|assertThrows).*"))
        .map(String::strip)
        .toList();
  }

  @Test
  void everyCombinationIsTriedOnce() {
    List<String> seen = new ArrayList<>();

    var extent = calm(CartLayers.class).explore().ticks(1).check(tick -> seen.add(tick.toString()));

    // Unsafe; or drive fails, or has one of two other results with one of three of scan. Those
    // seven
    // come without a low battery, and again after a failed dock, whose other two results end it.
    assertEquals(1 + 7 + 7 + 2, seen.size());
    assertEquals(new Exploration.Extent(false, 1, 0), extent);
    assertEquals(17, Set.copyOf(seen).size());
  }

  @Test
  void beyondTheBoundItSamples() {
    int[] ticks = {0};

    var extent =
        calm(CartLayers.class).explore().maxRuns(20).samples(50).ticks(7).check(tick -> ticks[0]++);

    assertEquals(new Exploration.Extent(false, 1, 50), extent);
    assertEquals(20 + 50 * 7, ticks[0]);
  }

  @Test
  void itEndsWhenNoNewStateComesUp() {
    assertEquals(
        new Exploration.Extent(true, 2, 0),
        calm(CartLayers.class).explore().check(STOPS_WHEN_UNSAFE));
    assertTrue(Twin.of(CartDeep.class).explore().check(tick -> {}).complete());
  }

  /** A sample merges no states, so whatever it sees must be among what the search saw. */
  @Test
  void mergingStatesLosesNoBehaviour() {
    for (var tree : List.of(CartDeep.class, CartTimers.class, StubRobotShow.class)) {
      Set<String> searched = new HashSet<>();
      Set<String> sampled = new HashSet<>();

      assertTrue(
          Twin.of(tree).explore().check(tick -> searched.add(lastColumn(tick))).complete(),
          tree::getName);
      Twin.of(tree).explore().maxRuns(0).samples(150).check(tick -> sampled.add(lastColumn(tick)));

      assertTrue(sampled.size() > 10 && searched.containsAll(sampled), tree::getName);
    }
  }

  private static String lastColumn(Tick tick) {
    return tick.record.steps().stream()
        .map(step -> step.what().word() + step.at().number())
        .collect(Collectors.joining());
  }

  @Test
  void statesThatDifferOnlyInTheScriptAreKeptApart() {
    Twin late = calm(CartLayers.class).set("isLow", false, false, false, true);
    assertEquals(
        4,
        runIn(() -> late.explore().hold("isLow").check(tick -> tick.assertNotRunning("dock")))
            .size());
  }

  @Test
  void itFindsAConditionThatTheTreeForgetsToAsk() {
    String message =
        assertThrows(
                AssertionError.class,
                () -> calm(CartCareless.class).explore().check(STOPS_WHEN_UNSAFE))
            .getMessage();

    assertEquals(
        """
        Exploring CartCareless found a fault. This run of 2 ticks repeats it, on the twin that was explored:

            twin.tick();
            twin.set("isSafe", false).tick();

        In tick 2, other actions are running than expected.
          expected: nothing
          actual:   drive, scan
        """,
        message.substring(0, message.indexOf("\n  CartCareless")));
    Twin twin = calm(CartCareless.class);
    twin.tick();
    assertThrows(
        AssertionError.class, () -> STOPS_WHEN_UNSAFE.accept(twin.set("isSafe", false).tick()));
  }

  @Test
  void aLongSampledRunShrinksToTheSameShortOneFromAnySeed() {
    for (int seed = 0; seed < 10; seed++) {
      Exploration sample =
          Twin.of(CartDeep.class).setFalse("isLow").explore().maxRuns(0).ticks(60).seed(seed);

      assertEquals(
          List.of(
              "twin.set(\"grip\", Status.FAILURE).tick();",
              "twin.tick();",
              "twin.tick();",
              "twin.tick();",
              "twin.tickAfter(3, TimeUnit.SECONDS);"),
          runIn(() -> sample.check(tick -> tick.assertNotRunning("drive"))));
    }
  }

  @Test
  void theRunSetsWhatTheTwinLeftOpen() {
    assertEquals(
        List.of("twin.set(\"isSafe\", true).set(\"isLow\", true).tick();"),
        runIn(
            () ->
                Twin.of(CartLayers.class)
                    .explore()
                    .check(tick -> assertFalse(tick.isRunning("dock")))));
  }

  @Test
  void anActionCanChangeAConditionWithinATick() {
    assertEquals(
        List.of("twin.set(\"isSafe\", false, true).tick();"),
        runIn(
            () ->
                Twin.of(CartSpecials.class, "again")
                    .explore()
                    .check(tick -> tick.assertNotRunning("dock"))));
  }

  @Test
  void switchesCountsAndRandomOrderAreExplored() {
    assertEquals(
        List.of("twin.set(\"gear\", \"otherwise\").tick();"),
        runIn(
            () ->
                Twin.of(CartValues.class, "geared")
                    .explore()
                    .check(tick -> tick.assertNotRunning("dock"))));
    assertEquals(
        List.of("twin.set(\"stops\", 0).tick();"),
        runIn(
            () ->
                Twin.of(CartValues.class, "round")
                    .explore()
                    .check(tick -> assertTrue(tick.started("go")))));
    String usual =
        Stream.of("drive", "scan", "dock")
            .filter(Twin.of(CartSpecials.class, "shuffled").tick()::started)
            .findFirst()
            .orElseThrow();
    assertTrue(
        runIn(
                () ->
                    Twin.of(CartSpecials.class, "shuffled")
                        .explore()
                        .ticks(1)
                        .check(tick -> assertTrue(tick.started(usual))))
            .get(0)
            .startsWith("twin.seed("));
  }

  @Test
  void heldAndNarrowedInputsLimitTheRuns() {
    var extent =
        calm(CartCareless.class)
            .explore()
            .hold("isSafe", "isLow", "scan")
            .vary("drive", RUNNING, FAILURE)
            .ticks(3)
            .check(STOPS_WHEN_UNSAFE);

    assertEquals(new Exploration.Extent(true, 2, 0), extent);
  }

  @Test
  void aShrunkRunKeepsToTheValuesThatWereAllowed() {
    Exploration exploration =
        calm(CartLayers.class).explore().hold("isSafe", "isLow").vary("drive", SUCCESS);

    assertEquals(
        List.of("twin.set(\"drive\", Status.SUCCESS).tick();"),
        runIn(() -> exploration.check(tick -> tick.assertNotRunning("scan"))));
  }

  @Test
  void itGoesOnFromWhereTheTwinIsAndLeavesItThere() {
    Twin twin = calm(CartCareless.class);
    twin.tick();

    assertEquals(
        List.of("twin.set(\"isSafe\", false).tick();"),
        runIn(() -> twin.explore().check(STOPS_WHEN_UNSAFE)));
    twin.tick().assertStarted().assertRunning("drive", "scan");
  }

  @Test
  void aMistakeInTheCheckIsNotReportedAsAFaultOfTheTree() {
    int[] calls = {0};
    Exploration exploration = calm(CartLayers.class).explore();

    assertThrows(
        IllegalArgumentException.class, () -> exploration.check(tick -> tick.is("isSave")));
    assertTrue(
        assertThrows(
                IllegalStateException.class,
                () -> exploration.check(tick -> assertNotEquals(5, ++calls[0])))
            .getMessage()
            .contains("must keep no state"));
  }

  @Test
  void timersRunOutInEveryOrder() {
    assertEquals(
        List.of(
            "twin.set(\"isPersonBelow\", false).tick();",
            "twin.set(\"isPersonBelow\", true).tickAfter(1, TimeUnit.SECONDS);",
            "twin.tickAfter(1, TimeUnit.SECONDS);"),
        runIn(
            () ->
                Twin.of(HoistLate.class)
                    .explore()
                    .check(
                        tick -> assertFalse(tick.wasRunning("confirm") && tick.started("drop")))));
    assertTrue(Twin.of(HoistLate.class).explore().check(tick -> {}).complete());
  }

  private static void lowersOnlyAfterAnInspection(Tick tick) {
    assertFalse(tick.started("begin") && tick.started("lower"));
  }

  @Test
  void whatFollowsAHaltIsExplored() {
    assertEquals(
        List.of("twin.tick();", "twin.halt();", "twin.tick();"),
        runIn(
            () ->
                Twin.of(HoistForgetful.class)
                    .explore()
                    .check(ExplorationTest::lowersOnlyAfterAnInspection)));
  }

  @Test
  void aSecondCheckSeesHaltsAndThrows() {
    assertEquals(
        List.of(
            "twin.tick();",
            "assertThrows(RuntimeException.class, () -> twin.throwFrom(\"lower\", Throwable.class).tick());"),
        runIn(
            () ->
                Twin.of(HoistForgetful.class)
                    .explore()
                    .check(tick -> {}, stop -> assertFalse(stop.started("lower")))));
  }

  @Test
  void aThrowThatAFailOnCatchesIsATickLikeAnyOther() {
    assertEquals(
        List.of("twin.throwFrom(\"inspect\", java.io.IOException.class).tick();"),
        runIn(
            () ->
                Twin.of(HoistReporting.class)
                    .explore()
                    .check(tick -> assertFalse(tick.started("drop")))));
    Twin twin = Twin.of(HoistReporting.class);
    twin.throwFrom("inspect", EOFException.class).tick().assertStarted("inspect", "drop");
    assertThrows(
        IllegalStateException.class, twin.throwFrom("inspect", new IllegalStateException())::tick);
  }

  @Test
  void timersThatStartInDifferentTicksAreExploredToTheEnd() {
    assertTrue(Twin.of(HoistPaced.class).explore().check(tick -> {}).complete());
  }

  @Test
  void anIdleTreeIsHaltedAfterEachOfItsResults() {
    Exploration exploration = Twin.of(HoistReporting.class).explore();

    assertEquals(
        List.of("twin.tick();", "twin.halt();"),
        runIn(() -> exploration.check(tick -> {}, stop -> assertFalse(stop.status() == SUCCESS))));
  }

  @Test
  void aHookMayChangeWhatAGuardReads() {
    List<String> run =
        runIn(
            () ->
                Twin.of(HoistHasty.class)
                    .explore()
                    .check(tick -> assertFalse(tick.started("drop"))));

    assertEquals(2, run.size());
    assertTrue(run.get(1).contains("false, true"), run::toString);
  }

  @Test
  void anActionWhoseGuardNoLongerHoldsHasNotStarted() {
    Twin.of(HoistGuarded.class)
        .set("isPersonBelow", false, true)
        .tick()
        .assertStarted("inspect")
        .assertRan("inspect")
        .assertStatus(FAILURE);
  }

  @Test
  void threeValuesOfACountAreNotAllThereAre() {
    assertFalse(Twin.of(HoistCounted.class).explore().check(tick -> {}).complete());
    assertTrue(Twin.of(HoistCounted.class).set("loads", 4).explore().check(tick -> {}).complete());
  }
}

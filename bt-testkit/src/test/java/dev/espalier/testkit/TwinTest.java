package dev.espalier.testkit;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;
import static dev.espalier.testkit.Event.halt;
import static dev.espalier.testkit.Event.start;
import static dev.espalier.testkit.Event.success;
import static dev.espalier.testkit.Messages.assertMatches;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.Child;
import dev.espalier.runtime.ManualClock;
import dev.espalier.testkit.fixtures.Cart;
import dev.espalier.testkit.fixtures.CartLayers;
import dev.espalier.testkit.fixtures.CartNames;
import dev.espalier.testkit.fixtures.CartSpecials;
import dev.espalier.testkit.fixtures.CartStartFirst;
import dev.espalier.testkit.fixtures.CartValues;
import dev.espalier.testkit.fixtures.CartWide;
import dev.espalier.testkit.fixtures.StubRobot;
import dev.espalier.testkit.fixtures.StubRobotShow;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class TwinTest {
  private final Twin cart = Twin.of(CartLayers.class).setTrue("isSafe").setFalse("isLow");

  private static String refusal(Executable misuse) {
    return assertThrows(IllegalArgumentException.class, misuse).getMessage();
  }

  @Test
  void aTakeoverHaltsTheOldActionsBeforeTheNewOneStarts() {
    cart.tick().assertStarted("drive", "scan").assertHalted().assertStatus(RUNNING);
    cart.tick().assertStarted().assertRan("drive", "scan").assertRunning("scan", "drive");

    cart.setTrue("isLow")
        .tick()
        .assertHalted("drive", "scan")
        .assertOrder(halt("drive"), halt("haul"), start("dock"))
        .assertNotRunning("haul", "drive")
        .assertRunning("dock");
  }

  @Test
  void theTreesOwnHandoverIsKept() {
    Twin twin = Twin.of(CartStartFirst.class).set("isLow", false, true);
    twin.tick();

    twin.tick().assertOrder(start("dock"), halt("drive"));
  }

  @Test
  void itDoesWhatTheRealTreeDoes() {
    Map<String, String> calls = new LinkedHashMap<>();
    Stream.of("a", "b", "c", "d").forEach(name -> calls.put(name, "is"));
    Stream.of("plan", "greet", "left", "right").forEach(name -> calls.put(name, "wave"));
    Stream.of("dodge", "drive").forEach(name -> calls.put(name, "roll"));
    calls.put("blink", "blink");
    Function<String, String> call = name -> calls.get(name) + "(\"" + name + "\")";
    Function<List<String>, String[]> all = names -> names.stream().map(call).toArray(String[]::new);
    var random = new Random(1);
    var stub = new StubRobot();
    var clock = new ManualClock();
    Behavior real = new StubRobotShow(stub, clock);
    Twin twin = Twin.of(StubRobotShow.class);
    Set<String> everHalted = new HashSet<>();

    for (int tick = 0; tick < 3000; tick++) {
      calls.forEach(
          (name, method) -> {
            Object answer =
                switch (method) {
                  case "is" -> random.nextInt(5) == 0 ^ name.equals("d");
                  case "blink" -> random.nextBoolean() ? SUCCESS : FAILURE;
                  default -> List.of(SUCCESS, FAILURE, RUNNING, RUNNING).get(random.nextInt(4));
                };
            stub.answers.put(name, answer);
            twin.set(call.apply(name), answer);
          });
      int seconds = random.nextInt(3);
      clock.advance(seconds, SECONDS);
      twin.tickAfter(seconds, SECONDS)
          .assertStatus(real.tick())
          .assertStarted(all.apply(stub.started))
          .assertRan(all.apply(stub.ran))
          .assertHalted(all.apply(stub.halted));
      everHalted.addAll(stub.halted);
      List.of(stub.started, stub.ran, stub.halted).forEach(List::clear);
    }
    assertTrue(everHalted.containsAll(List.of("plan", "drive", "left", "right")), "" + everHalted);
  }

  @Test
  void aSubtreeRunsAloneAndKnowsNothingOutsideIt() {
    Twin haul = Twin.of(CartLayers.class, "haul").set("drive", RUNNING, FAILURE);

    haul.tick().assertRunning("drive", "scan");
    haul.tick().assertHalted("scan").assertStatus(FAILURE);
    assertMatches(
        "\"isLow\" (Cart.java:N) lies outside \"haul\" in CartLayers.",
        refusal(() -> haul.setTrue("isLow")));
  }

  @Test
  void aFailurePrintsTheTreeWithItsLastTicks() {
    cart.tick();
    Tick tick = cart.setTrue("isLow").tickAfter(20, TimeUnit.MILLISECONDS);

    assertMatches(
        """
        In tick 2, other actions were halted than expected.
          expected: drive, dock
          actual:   drive, scan
          missing:  dock
          too many: scan

          CartLayers                 1  2
          reactiveSequence "safety"  R  R  Cart.java:N
            isSafe                   S  S  Cart.java:N
            reactiveFallback "work"  R  R  Cart.java:N
              sequence "recharge"    F  R  Cart.java:N
                isLow                F  S  Cart.java:N
        >       dock                 .  R  Cart.java:N
              parallel "haul"        R  H  Cart.java:N
                drive                R  H  Cart.java:N
        >       scan                 R  H  Cart.java:N
          (S success, F failure, R running, H halted, K skipped, ! threw, . not ticked)

          tick 1, after isSafe = true, isLow = false
            start drive, start scan -> RUNNING
          tick 2, after isLow = true, +20 ms
            halt drive, halt scan, start dock -> RUNNING""",
        assertThrows(AssertionError.class, () -> tick.assertHalted("drive", "dock")).getMessage());
  }

  @Test
  void aLargeTreeIsDrawnWithoutItsUntouchedBranches() {
    Twin twin = Twin.of(CartWide.class).setTrue("below").set("room 0/drive", SUCCESS);
    IntStream.range(0, 11).forEach(tick -> twin.tick());

    List<String> lines =
        twin.toString().replaceAll(" +", " ").replaceAll(" Cart.java:\\d+", "").lines().toList();

    assertEquals(
        List.of(
            " CartWide 4 5 6 7 8 9 10 11",
            " sequence R R R R R R R R",
            " reactiveSequence \"room 0\" [3 nodes] . . . . . . . .",
            " reactiveSequence \"room 1\" R R R R R R R R",
            " below(1) S S S S S S S S",
            " drive R R R R R R R R",
            " 98 more branches [294 nodes] . . . . . . . ."),
        lines.subList(0, 7));
  }

  @Test
  void everyAssertionCanFail() {
    Tick tick = cart.tick();
    Map<String, Executable> wrong =
        Map.of(
            "the tree's result is wrong", () -> tick.assertStatus(SUCCESS),
            "the right actions started, but in another order",
                () -> tick.assertStarted("scan", "drive"),
            "other actions started than expected", () -> tick.assertStarted(),
            "other actions ran than expected", () -> tick.assertRan("drive", "scan", "scan"),
            "other actions are running than expected", () -> tick.assertRunning("drive"),
            "something is running that must not be", () -> tick.assertNotRunning("dock", "haul"),
            "\"halt drive\" did not happen", () -> tick.assertOrder(halt("drive")),
            "\"start drive\" did not come after \"start scan\"",
                () -> tick.assertOrder(start("scan"), start("drive")));

    wrong.forEach(
        (words, assertion) ->
            assertEquals(
                "In tick 1, " + words + ".",
                assertThrows(AssertionError.class, assertion)
                    .getMessage()
                    .lines()
                    .findFirst()
                    .orElseThrow()));
  }

  @Test
  void aWrongNameFailsWithTheNearestRightOne() {
    Tick tick = cart.tick();

    assertEquals(
        "CartLayers has no leaf or value \"isSave\". Did you mean \"isSafe\"?\n  It has: isSafe, isLow, dock, drive, scan",
        refusal(() -> cart.setTrue("isSave")));
    assertTrue(refusal(() -> tick.assertNotRunning("drvie")).contains("Did you mean \"drive\"?"));
    assertTrue(
        refusal(() -> tick.assertHalted("recharge/drive")).contains("Did you mean \"drive\"?"));
    assertTrue(
        refusal(() -> Twin.of(CartLayers.class, "recharg")).contains("Did you mean \"recharge\"?"));
    assertMatches(
        "parallel \"haul\" (Cart.java:N) is not an action. Within it are: drive, scan",
        refusal(() -> tick.assertStarted("haul")));
    assertTrue(
        refusal(() -> Twin.of(Behavior.class)).endsWith("is not a class that Espalier generated."));
  }

  @Test
  void aValueThatTheLeafCannotGiveIsRefused() {
    Twin values = Twin.of(CartValues.class);

    assertMatches(
        "\"isSafe\" is a condition (Cart.java:N). It takes true or false, not RUNNING.",
        refusal(() -> cart.set("isSafe", RUNNING)));
    assertTrue(
        refusal(() -> cart.setTrue("drive")).contains("RUNNING, SUCCESS or FAILURE, not true"));
    assertTrue(refusal(() -> values.set("grip", RUNNING)).contains("an instant action"));
    assertTrue(refusal(() -> values.set("attempts", 1.5)).contains("a whole number"));
    assertTrue(refusal(() -> values.set("gear", "LWO")).contains("one of LOW, HIGH, otherwise"));
    assertTrue(refusal(() -> values.set("gear", SECONDS)).contains("one of LOW, HIGH, otherwise"));
    assertTrue(refusal(() -> cart.set("isSafe", null)).contains("not null"));
    assertTrue(refusal(() -> cart.tick().is("drive")).contains("needs a condition"));
  }

  @Test
  void aConditionThatWasNeverSetIsNotGuessed() {
    assertMatches(
        """
        CartLayers needs "isSafe" (Cart.java:N), and the test has not said what it gives.
          fix: before the tick, call set("isSafe", true)
          also not set: isLow""",
        assertThrows(IllegalStateException.class, Twin.of(CartLayers.class)::tick).getMessage());
  }

  @Test
  void callsAreToldApartByArgumentsReceiversLabelsAndNumbers() {
    Twin twin = Twin.of(CartNames.class).setFalse("below").setTrue("below( 50 )");

    twin.tick()
        .assertStarted("go")
        .assertStarted("go(\"home\")")
        .assertStarted("second leg/go")
        .assertStarted("go#2");
    assertThrows(AssertionError.class, () -> twin.lastTick().assertStarted("first/go"));
    assertTrue(refusal(() -> twin.lastTick().is("below")).endsWith("below(10), below(50)"));
    twin.halt().assertHalted("go");
    twin.setFalse("below").setTrue("isSafe").tick().assertStarted("trailer.go");
  }

  @Test
  void theLogicOfAnInlineConditionIsReal() {
    Twin twin =
        Twin.of(CartNames.class, "twice#1").setTrue("charge > 20").set("isSafe", true, false);

    twin.tick().assertStatus(FAILURE);
    twin.tick().assertStarted("dock");
    assertTrue(
        refusal(() -> Twin.of(CartNames.class, "twice")).contains("\"twice#1\" to \"twice#2\""));
  }

  @Test
  void timesAreScriptedAndTheClockIsManual() {
    Twin twin = Twin.of(CartValues.class, "timed").set("secondsLeft", 1.5);
    twin.tick();

    twin.tickAfter(1499, TimeUnit.MILLISECONDS).assertRunning("drive");
    twin.tickAfter(1, TimeUnit.MILLISECONDS).assertHalted("drive").assertStatus(FAILURE);
  }

  @Test
  void countsAndSizesAreScripted() {
    Twin tried = Twin.of(CartValues.class, "tried").set("attempts", 2).set("grip", false);
    Twin round = Twin.of(CartValues.class, "round").set("stops", 2).set("go", RUNNING, SUCCESS);

    tried.tick().assertStatus(RUNNING);
    tried.tick().assertStatus(FAILURE);
    round.tick().assertRan("go");
    round.tick().assertRan("go", "go").assertStatus(SUCCESS);
  }

  @Test
  void aSwitchTakesAConstantOrItsName() {
    Twin twin = Twin.of(CartValues.class, "geared");

    twin.set("gear", Cart.Gear.LOW).tick().assertStarted("scan");
    twin.set("gear", "HIGH").tick().assertHalted("scan").assertStarted("drive");
    twin.set("gear", Cart.Gear.REVERSE).tick().assertStarted("dock");
    assertTrue(twin.lastTick().gave("gear", Cart.Gear.REVERSE));
  }

  @Test
  void futuresAndNestedTreesAreLongActions() {
    Twin twin = Twin.of(CartSpecials.class, "jobs").set("plan", RUNNING, SUCCESS);

    twin.tick().assertRunning("plan");
    twin.tick().assertOrder(success("plan"), start("docking"));
    twin.reset().assertHalted("docking");
  }

  @Test
  void theTestSuppliesItsOwnNodes() {
    Twin twin = Twin.of(CartSpecials.class, "own").decorator("gate", Child::tick);

    assertTrue(
        assertThrows(IllegalStateException.class, twin::tick)
            .getMessage()
            .contains("control(\"pick\", "));
    twin.control("pick", children -> children.get(1).tick()).tick().assertStarted("scan");
    twin.decorator("gate", child -> FAILURE).tick().assertHalted("scan").assertStatus(FAILURE);
    assertTrue(refusal(() -> twin.decorator("pick", Child::tick)).contains("through control(..)"));
  }

  @Test
  void aCleanUpStartsWhenItsChildEnds() {
    Twin twin = Twin.of(CartSpecials.class, "tidy");

    twin.tick().assertStarted("drive").assertRunning("drive");
    twin.halt()
        .assertHalted("drive")
        .assertStarted("beep")
        .assertOrder(halt("drive"), start("beep"));
    twin.set("drive", SUCCESS).tick().assertRan("drive", "beep");
  }

  @Test
  void chanceIsScriptedAndRandomOrderIsSeeded() {
    Twin.of(CartSpecials.class, "lucky").set("chance", true).tick().assertStarted("beep");
    Twin.of(CartSpecials.class, "lucky").set("chance(0.25)", false).tick().assertStarted();
    IntFunction<Boolean> drivesFirst =
        seed -> Twin.of(CartSpecials.class, "shuffled").seed(seed).tick().started("drive");

    List<Boolean> draws = IntStream.range(0, 20).mapToObj(drivesFirst).toList();
    assertEquals(Set.of(true, false), Set.copyOf(draws));
    assertEquals(draws, IntStream.range(0, 20).mapToObj(drivesFirst).toList());
  }

  @Test
  void aThrowHaltsEverythingAndHappensOnce() {
    cart.tick();
    var fault = new IllegalStateException("sensor unplugged");

    assertSame(
        fault, assertThrows(IllegalStateException.class, cart.throwFrom("isLow", fault)::tick));
    cart.lastTick().assertHalted("drive", "scan").assertRunning().assertStatus(FAILURE);
    assertTrue(
        cart.toString().contains("throw isLow, halt drive, halt scan -> FAILURE"), cart::toString);
    cart.tick().assertStarted("drive", "scan");
  }

  @Test
  void aTickKeepsItsAnswersAfterTheScriptChanges() {
    Tick first = cart.setFalse("isSafe").tick();
    Tick second = cart.setTrue("isSafe", "isLow").tick();
    Tick third = cart.tick();

    assertFalse(first.is("isSafe") || first.is("isLow") || second.wasRunning("dock"));
    assertTrue(second.is("isLow") && second.isRunning("recharge") && third.wasRunning("dock"));
  }
}

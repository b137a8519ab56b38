package dev.espalier.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.Status;
import dev.espalier.testkit.fixtures.Guard;
import dev.espalier.testkit.fixtures.GuardGamble;
import dev.espalier.testkit.fixtures.GuardIdle;
import dev.espalier.testkit.fixtures.GuardToss;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RandomChoiceTest {
  @Test
  void optionsComeAsOftenAsTheirWeightsSay() {
    Guard guard = new Guard();
    GuardIdle tree = new GuardIdle(guard, 7);
    for (int ended = 0; ended < 10_000; ) {
      ended += tree.tick() == Status.RUNNING ? 0 : 1;
    }
    // A stroll takes two calls, and one nap in two is left out.
    assertEquals(14_000, guard.strolls, 400);
    assertEquals(1_500, guard.naps, 150);
    assertEquals(0, guard.songs);
  }

  @Test
  void aTestPicksTheOptionAndTheNodeStaysWithIt() {
    Twin guard = Twin.of(GuardIdle.class).set("pastime", "option_1").setTrue("chance");
    guard.tick().assertStarted("stroll");
    guard.set("pastime", "option_3").set("stroll", Status.SUCCESS).tick().assertRan("stroll");
    guard.tick().assertRan("nap");
  }

  @Test
  void anOptionThatIsNeverDrawnCannotBePicked() {
    String message =
        assertThrows(
                IllegalArgumentException.class,
                () -> Twin.of(GuardIdle.class).set("pastime", "option_2"))
            .getMessage();
    assertTrue(message.contains("one of option_1, option_3"), message);
  }

  @Test
  void explorationTriesEveryDrawAndIsComplete() {
    Set<String> started = new HashSet<>();
    Exploration.Extent extent =
        Twin.of(GuardIdle.class)
            .explore()
            .check(
                tick ->
                    Stream.of("stroll", "sing", "nap").filter(tick::started).forEach(started::add));
    assertTrue(extent.complete());
    assertEquals(Set.of("stroll", "nap"), started);
  }

  @ParameterizedTest
  @ValueSource(classes = {GuardToss.class, GuardGamble.class})
  void explorationDrawsAnewWithinOneTick(Class<? extends Behavior> tree) {
    Exploration exploration = Twin.of(tree).explore();
    AssertionError found =
        assertThrows(
            AssertionError.class,
            () ->
                exploration.check(
                    tick -> assertFalse(tick.started("again") && tick.started("nap"))));
    assertTrue(found.getMessage().contains("This run of 1 tick"), found.getMessage());
  }

  @Test
  void theFixForOneOfTwoUnscriptedDrawsNamesIt() {
    Twin guard = Twin.of(GuardToss.class).set("weighted#1", "option_1");
    String message = assertThrows(RuntimeException.class, guard::tick).getMessage();
    assertTrue(message.contains("set(\"weighted#2\", \"option_2\")"), message);
  }

  @Test
  void anOptionThatIsNeverDrawnIsNoGap() {
    Coverage coverage = Coverage.of(GuardIdle.class);
    coverage.twin().explore().check(tick -> {});
    assertEquals(List.of(), coverage.missedNodes());

    Profile profile =
        Profile.of(
            meter -> {
              Behavior tree = meter.watch(new GuardIdle(new Guard(), 7));
              IntStream.range(0, 100).forEach(tick -> tree.tick());
            });
    assertTrue(profile.worstTickNanos() > 0);
  }
}

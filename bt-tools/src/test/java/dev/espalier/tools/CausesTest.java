package dev.espalier.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.espalier.runtime.NanoClock;
import dev.espalier.runtime.Outline;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.TracedBehavior;
import dev.espalier.tools.internal.replay.Recording;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the viewer gives as the cause of each halt, for trees that really ran. */
class CausesTest {
  @TempDir Path folder;

  private Flight underWay(BiFunction<Cart, NanoClock, TracedBehavior> tree) {
    Flight flight = new Flight(tree, folder);
    flight.tick(3);
    return flight;
  }

  private static List<String> causes(Flight flight) throws IOException {
    try (InputStream in = Files.newInputStream(flight.save())) {
      Recording recording = new Recording(in, "test");
      Outline tree = recording.tree();
      return recording.all().stream()
          .flatMap(step -> step.causes().stream())
          .map(
              cause ->
                  cause.halted().stream()
                          .filter(node -> tree.kind(node).equals("action"))
                          .map(tree::name)
                          .toList()
                      + (cause.node() < 0 ? " " : " " + tree.name(cause.node()) + " ")
                      + cause.text())
          .toList();
    }
  }

  @Test
  void aGuardThatFails() throws IOException {
    Flight flight = underWay(CartErrand::new);
    flight.cart.safe = false;
    flight.tick(1);
    assertEquals(List.of("[drive, scan] isSafe became false"), causes(flight));
  }

  @Test
  void theTestThatChangedRatherThanTheLastOneInEitherHandoverOrder() throws IOException {
    for (Flight flight : List.of(underWay(CartErrand::new), underWay(CartHasty::new))) {
      flight.cart.low = true;
      flight.tick(1);
      assertEquals(List.of("[drive, scan] batteryBelow became true"), causes(flight));
    }
  }

  @Test
  void aSiblingThatFails() throws IOException {
    Flight flight = underWay(CartErrand::new);
    flight.cart.scanning = Status.FAILURE;
    flight.tick(1);
    assertEquals(List.of("[drive] scan failed"), causes(flight));
  }

  @Test
  void aTimeoutForItsChildAndForTheSiblingThatGoesWithIt() throws IOException {
    Flight flight = underWay(CartErrand::new);
    flight.tick(48);
    assertEquals(List.of("[drive, scan] timeout ran out"), causes(flight));
  }

  @Test
  void aSwitchAndThenAnUntil() throws IOException {
    Flight flight = underWay(CartModes::new);
    flight.cart.mode = Cart.Mode.SCAN;
    flight.tick(1);
    flight.cart.arrived = true;
    flight.tick(1);
    assertEquals(
        List.of("[drive] switchOn chose another case", "[scan] hasArrived became true"),
        causes(flight));
  }

  @Test
  void anEarlierActionThatStartsAgain() throws IOException {
    Flight flight = underWay(CartRivals::new);
    flight.cart.scanning = Status.SUCCESS;
    flight.tick(1);
    flight.cart.scanning = Status.RUNNING;
    flight.tick(1);
    assertEquals(List.of("[drive] scan took over"), causes(flight));
  }

  @Test
  void aHaltARequestAndAThrow() throws IOException {
    Flight flight = underWay(CartErrand::new);
    flight.tree.halt();
    flight.tick(1);
    flight.cart.whileDriving = flight.tree::requestHalt;
    flight.tick(1);
    flight.cart.whileDriving =
        () -> {
          throw new IllegalStateException();
        };
    assertThrows(IllegalStateException.class, flight.tree::tick);
    assertEquals(
        List.of(
            "[drive, scan] the tree was halted between ticks",
            "[drive, scan] a halt was requested during the tick",
            "[drive] drive threw"),
        causes(flight));
  }

  @Test
  void aThrowAfterAHandoverIsNotBlamedForIt() throws IOException {
    Flight flight = new Flight(CartModes::new, folder);
    flight.cart.mode = Cart.Mode.SCAN;
    flight.tick(2);
    flight.cart.mode = Cart.Mode.DRIVE;
    flight.cart.whileDriving =
        () -> {
          throw new IllegalStateException();
        };
    assertThrows(IllegalStateException.class, flight.tree::tick);
    assertEquals(
        List.of("[scan] switchOn chose another case", "[drive] drive threw"), causes(flight));
  }
}

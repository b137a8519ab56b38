package dev.espalier.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.openqa.selenium.Keys.ARROW_LEFT;
import static org.openqa.selenium.Keys.ARROW_RIGHT;
import static org.openqa.selenium.Keys.END;
import static org.openqa.selenium.Keys.ENTER;
import static org.openqa.selenium.Keys.ESCAPE;
import static org.openqa.selenium.Keys.HOME;

import dev.espalier.live.LiveFeed;
import dev.espalier.runtime.FlightRecorder;
import dev.espalier.runtime.ManualClock;
import dev.espalier.tools.internal.view.LiveServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.interactions.Actions;

/** The page in a real browser. */
class PageTest {
  private static Browser browser;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    browser = new Browser();
  }

  @AfterAll
  static void quit() {
    if (browser != null) {
      browser.driver.quit();
    }
  }

  @AfterEach
  void theConsoleIsQuiet() {
    assertEquals(List.of(), browser.errors());
  }

  private void open(Path recording) {
    Path page = folder.resolve("page.html");
    assertEquals(0, Run.of("view", recording, "-o", page).code());
    browser.driver.get(page.toUri().toString());
  }

  private Flight withALowBatteryAtTickSix() {
    Flight flight = new Flight(CartErrand::new, folder);
    flight.tick(5);
    flight.cart.low = true;
    flight.tick(5);
    return flight;
  }

  @Test
  void stepsThroughAReplayAndNamesTheCauseOfAHalt() throws IOException {
    Flight flight = withALowBatteryAtTickSix();
    flight.tree.halt();
    open(flight.save());
    browser.expect("#tick", "Tick 1");
    browser.expect(".running-list a", "drive", "scan");
    browser.expect(".node.failure .name", "recharge", "batteryBelow(20)");

    browser.press(ARROW_RIGHT, ARROW_RIGHT);
    browser.expect("output", "Tick 3 of 10 · ≈0.200 s");
    browser.press("h");
    browser.expect("#tick", "Tick 6");
    browser.expect(".because", "because batteryBelow(20) became true");
    browser.expect(".node.cause .name", "batteryBelow(20)");
    browser.expect(".node.halted .name", "parallel", "timeout(5 s)", "scan", "drive");
    browser.screenshot("small");

    browser.press(ARROW_LEFT);
    browser.expect("#tick", "Tick 5");
    browser.expect(".node.halted");
    browser.press(END);
    browser.expect("#tick", "After tick 10");
    browser.expect(".halted-list a", "charge");
    browser.press(ARROW_LEFT);
    browser.expect("#tick", "Tick 10");
    browser.press(HOME, ARROW_LEFT);
    browser.expect("#tick", "Tick 1");
  }

  @Test
  void aClickOnTheTimelineGoesToThatTick() throws IOException {
    open(withALowBatteryAtTickSix().save());
    int width = browser.find("#lanes").getSize().getWidth();
    new Actions(browser.driver)
        .moveToElement(browser.find("#lanes"), width / 2 - 30, 0)
        .click()
        .perform();
    browser.expect("#tick", "Tick 10");
  }

  @Test
  void aRecordingOfAThrowOpensThereAndAllTextStaysText() {
    Flight flight = new Flight(CartErrand::new, folder);
    flight.tick(3);
    flight.cart.whileDriving =
        () -> {
          throw new IllegalStateException(Cart.ODD);
        };
    assertThrows(IllegalStateException.class, flight.tree::tick);
    open(folder.resolve("CartErrand-1.btrec"));
    browser.expect("#tick", "Tick 4");
    browser.expect(".card.threw p", "drive", "java.lang.IllegalStateException: " + Cart.ODD);
    browser.press("/", "onerror");
    browser.expect(".selected-list a", Cart.ODD);
    browser.expect("img");
    assertEquals(
        List.of(), browser.driver.executeScript("return performance.getEntriesByType('resource')"));
  }

  @Test
  void foldsAndSearchesALargeTree() throws IOException {
    Depot depot = new Depot();
    ManualClock clock = new ManualClock();
    DepotShift tree = new DepotShift(depot, clock);
    FlightRecorder recorder = FlightRecorder.attach(tree, folder.toFile());
    for (depot.tick = 1; depot.tick <= 1400; depot.tick++) {
      tree.tick();
      clock.advanceMillis(20);
    }
    open(recorder.save().toPath());
    browser.press("hhh");
    browser.expect(".because", "because isPersonNear became true");
    assertTrue(browser.texts(".node").size() < 60);
    browser.screenshot("large");

    browser.press("/", "GRIP(80");
    browser.expect("#matches", "1 of 7");
    browser.press(ENTER);
    browser.expect(".node.selected .name", "grip(802)");
    browser.screenshot("large-search");

    browser.press(ESCAPE, ESCAPE, "i");
    browser.expect("#matches, .node.match", "");
    assertEquals(tree.outline().size(), browser.texts(".node").size());
    browser.screenshot("large-unfolded");
    browser.press("/", "round", ESCAPE, " ");
    browser.expect(".node.folded .toggle", "+688");
    browser.find(".node.folded .toggle").click();
    browser.expect(".node.folded");
  }

  @Test
  void followsARunningTreeAndItsRestart() throws IOException {
    Flight flight = new Flight(CartErrand::new, folder);
    LiveFeed feed = LiveFeed.start(flight.recorder, LiveTest.ANY_LOCAL_PORT);
    InetSocketAddress address = feed.address();
    try (LiveServer server = new LiveServer(address, LiveTest.ANY_LOCAL_PORT)) {
      try (feed) {
        browser.driver.get(server.url());
        browser.expect("h1, #tick", "CartErrand", "No ticks yet");
        flight.tick(5);
        browser.expect("#tick, .running-list a", "Tick 5", "drive", "scan");

        browser.press(ARROW_LEFT);
        flight.cart.low = true;
        flight.tick(5);
        browser.expect("output", "Tick 4 of 10 · ≈0.300 s");
        browser.press("h");
        browser.expect(".because", "because batteryBelow(20) became true");

        browser.find("#live").click();
        flight.tick(5);
        browser.expect("#tick, .running-list a", "Tick 15", "charge");
        browser.screenshot("live");
      }
      browser.expect("#notice[hidden]");
      Flight restarted = new Flight(CartModes::new, folder);
      restarted.tick(2);
      try (LiveFeed again = LiveFeed.start(restarted.recorder, address)) {
        assertEquals(address, again.address());
        browser.expect("h1, #tick, #notice[hidden]", "CartModes", "Tick 2", "");
        browser.driver.get("about:blank");
      }
    }
  }
}

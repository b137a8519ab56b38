package dev.espalier.examples.manual;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.runtime.Behavior;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each step of docs/tutorial.md does what the page says. */
class TutorialTest {
  @Test
  void theTripEndsAfterThreeMetresWithTheWheelsStopped() {
    Buggy buggy = new Buggy();
    Behavior trip = new BuggyTrip(buggy);
    while (trip.tick() == RUNNING) {
      buggy.metres += buggy.speed;
    }

    assertEquals(SUCCESS, trip.status());
    assertEquals(3, buggy.metres);
    assertEquals(0, buggy.speed);
  }

  @Test
  void theEStopHaltsTheDriveAndALaterTickStartsItAgain() {
    Buggy buggy = new Buggy();
    Behavior trip = new BuggySafeTrip(buggy);
    assertEquals(RUNNING, trip.tick());

    buggy.eStopPressed = true;
    assertEquals(FAILURE, trip.tick());
    assertEquals(0, buggy.speed);

    buggy.eStopPressed = false;
    assertEquals(RUNNING, trip.tick());
    assertEquals(1, buggy.speed);
  }

  @Test
  void aLowBatteryTurnsTheBuggyRoundInOneTickAndForGood() {
    Buggy buggy = new Buggy();
    Behavior trip = new BuggyCarefulTrip(buggy);
    buggy.metres = 2;
    trip.tick();
    assertEquals(1, buggy.speed);

    buggy.battery = 19;
    trip.tick();
    assertEquals(-1, buggy.speed);

    buggy.battery = 21;
    trip.tick();
    assertEquals(-1, buggy.speed);
  }

  @Test
  void aPlainSequenceAtTheTopGivesTheErrorOnThePage(@TempDir Path folder) throws IOException {
    Path sources = Path.of("src/main/java/dev/espalier/examples/rover");
    String rover =
        Files.readString(sources.resolve("Rover.java"))
            .replace("reactiveSequence(\"safety\")", "sequence(\"safety\")");
    var output = new StringWriter();
    var writer = new PrintWriter(output);

    ToolProvider.findFirst("javac")
        .orElseThrow()
        .run(
            writer,
            writer,
            "-proc:only",
            "-cp",
            System.getProperty("java.class.path"),
            "-d",
            folder.toString(),
            Files.writeString(folder.resolve("Rover.java"), rover).toString());

    String shown = Page.read(Path.of("../docs/tutorial.md")).blocks("text").get(0);
    assertTrue(Snippet.of(shown).occursIn(Snippet.squeeze(output.toString())), output::toString);
  }
}

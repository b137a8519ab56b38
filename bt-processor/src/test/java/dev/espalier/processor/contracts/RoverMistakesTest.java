package dev.espalier.processor.contracts;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.processor.diagnostics.ProgramBatch;
import dev.espalier.processor.harness.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Makes the mistakes that a maintainer might in the example rover, whose contracts must catch each.
 */
class RoverMistakesTest {
  private static final Path EXAMPLE =
      Path.of("../examples/src/main/java/dev/espalier/examples/rover");
  private static final String E_STOP = ".condition(Rover::isEStopInactive)";
  private static final String LAST_ACTION = ".action(Rover::attemptRelocalization)))";

  private static ProgramBatch build;

  @BeforeAll
  static void compile() throws IOException {
    String rover =
        Files.readString(EXAMPLE.resolve("Rover.java")).replaceFirst("package .*;", "")
            + Files.readString(EXAMPLE.resolve("RoverWorld.java"))
                .replaceAll("(?m)^(package|import) .*;", "");
    build =
        ProgramBatch.of(
            List.of(
                rover,
                rover.replace(E_STOP, "").replace(LAST_ACTION, LAST_ACTION + E_STOP),
                rover.replace("reactiveSequence(\"safety\")", "sequence(\"safety\")"),
                rover.replace(".action(Rover::updateMap)", ".action(Rover::rotateInPlace)"),
                rover
                    .replace(".when(Rover::isEmergencyDetected, Rover::emergencyStop)", "")
                    .replace(
                        ".otherwise(",
                        ".when(Rover::isEmergencyDetected, Rover::emergencyStop).otherwise(")),
            "-proc:only");
  }

  private static void assertSays(Message message, String... words) {
    Stream.of(words)
        .forEach(expected -> assertTrue(message.text().contains(expected), message.text()));
  }

  @Test
  void asItIsItCompilesWithoutAWarning() {
    assertEquals(List.of(), build.messages(0));
  }

  @Test
  void aSafetyConditionBelowThePriorities() {
    assertSays(
        build.only(1),
        "[GuardBroken] The tree has onlyIf = \"isEStopInactive\"",
        "tick 1: isHardwareSafe is true; isEmergencyDetected is false; isBatteryLow is true; returnToChargingStation starts",
        "comes only after this action");
  }

  @Test
  void aSequenceInPlaceOfTheReactiveSequence() {
    assertEquals(List.of("GuardBroken", "GuardBroken"), build.codes(2));
    assertSays(
        build.messages(2).get(0),
        "tick 2:",
        "the sequence \"safety\"",
        "without asking isHardwareSafe",
        "use reactiveSequence");
  }

  @Test
  void twoUsersOfTheWheelsInOneParallel() {
    assertSays(
        build.only(3),
        "[ResourceConflict] \"followPlannedPath\" and \"rotateInPlace\" both use \"wheels\"",
        "followPlannedPath starts and runs; rotateInPlace starts",
        "under the parallel");
  }

  @Test
  void theEmergencyBelowTheMission() {
    assertSays(
        build.only(4),
        "[GuardBroken] The tree has unless = \"isEmergencyDetected\"",
        "returnToChargingStation starts");
  }
}

package dev.espalier.benchmarks.rover;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FamiliesAgreeTest {
  private static List<String> calls(Family family, Consumer<SharedNodes> contender) {
    var rover = new TracedRover();
    var workload = new SharedNodes();
    workload.family = family;
    workload.setUp(rover);
    contender.accept(workload);
    return rover.calls;
  }

  @ParameterizedTest
  @EnumSource(names = {"SEQUENCES", "PARALLELS", "CHOICES", "TIME"})
  void gdxAiMakesTheSameCalls(Family family) {
    var generated = calls(family, SharedNodes::generated);

    assertTrue(generated.size() > Worlds.LENGTH / 2);
    assertEquals(generated, calls(family, SharedNodes::gdxAi));
  }

  @ParameterizedTest
  @EnumSource(names = {"LOOPS", "RANDOM"})
  void gdxAiMakesAsManyCallsWithinOnePercent(Family family) {
    int generated = calls(family, SharedNodes::generated).size();

    assertEquals(generated, calls(family, SharedNodes::gdxAi).size(), generated / 100.0);
  }
}

package dev.espalier.processor.contracts;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.espalier.processor.diagnostics.ProgramBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Small programs with the log that each must write. They are compiled together, and quietly. */
final class LoggedRuns {
  private static final String ROVER =
      """
      @SuppressWarnings({"espalier:ConditionSideEffect", "espalier:MissingHaltHook"})
      public class Rover {
        final List<String> log = new ArrayList<>();
        int tick;
        <T> T say(String event, T result) { log.add(event); return result; }
        %s
        %s static Node<Rover> tree(TreeBuilder<Rover> bt) { return %s; }
        public static String run(int ticks) {
          Rover rover = new Rover();
          Behavior tree = new RoverTree(rover);
          try {
            for (rover.tick = 1; rover.tick <= ticks; rover.tick++) { rover.log.add("=" + tree.tick().name().charAt(0)); }
            tree.halt();
          } catch (RuntimeException thrown) {
            rover.log.add("threw " + thrown.getMessage());
          }
          return String.join(" ", rover.log);
        }
      }
      """;

  private final List<String> programs = new ArrayList<>();
  private final List<List<String>> expectations = new ArrayList<>();

  /** The log holds what the members say, and {@code =S} or the like after each tick. */
  LoggedRuns of(String name, String members, String tree, String log) {
    return of(name, members, "@BehaviorTree", tree, log);
  }

  LoggedRuns of(String name, String members, String annotation, String tree, String log) {
    programs.add(ROVER.formatted(members, annotation, tree));
    expectations.add(List.of(name, log));
    return this;
  }

  Stream<DynamicTest> tests() {
    ProgramBatch build = ProgramBatch.of(programs);
    return IntStream.range(0, programs.size())
        .mapToObj(
            i ->
                DynamicTest.dynamicTest(
                    expectations.get(i).get(0),
                    () -> {
                      String log = expectations.get(i).get(1);
                      int ticks = log.split("=[SFR]|^threw", -1).length - 1;
                      assertEquals(List.of(), build.messages(i));
                      assertEquals(
                          log,
                          build.load(i, "Rover").getMethod("run", int.class).invoke(null, ticks));
                    }));
  }
}

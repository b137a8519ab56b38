package dev.espalier.processor.meaning;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.espalier.processor.diagnostics.ProgramBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * Small robots with the log that each must leave. They are compiled together. Each has the tree
 * {@code Tree} on a {@code clock}, and a script that drives it.
 */
public final class Examples {
  private static final String ROBOT =
      """
      @SuppressWarnings("espalier") public class Rover {
        static final List<Object> LOG = new ArrayList<>();
        static boolean log(Object event) { return LOG.add(event); }
        @BehaviorTree("Tree") static Node<Rover> tree(TreeBuilder<Rover> bt) { %s }
        %s
        public static String run() throws Exception {
          Rover r = new Rover(); ManualClock clock = new ManualClock(); Behavior tree = new Tree(r, clock);
          try { %s } catch (TickException thrown) { log(thrown.getMessage().replaceAll(" at Rover.java:\\\\d+", "")); }
          return String.join(", ", LOG.stream().map(String::valueOf).toList());
        }
      }
      """;

  private final List<String> names = new ArrayList<>();
  private final List<String> programs = new ArrayList<>();
  private final List<String> logs = new ArrayList<>();

  /** The tree is ticked until it ends. */
  public Examples logs(String name, String members, String tree, String log) {
    return logs(name, members, tree, "while (tree.tick() == RUNNING) {}", log);
  }

  public Examples logs(String name, String members, String tree, String script, String log) {
    names.add(name);
    programs.add(ROBOT.formatted(tree, members, script));
    logs.add(log);
    return this;
  }

  public Stream<DynamicTest> tests() {
    ProgramBatch build = ProgramBatch.of(programs);
    return IntStream.range(0, names.size())
        .mapToObj(
            i ->
                dynamicTest(
                    names.get(i),
                    () ->
                        assertEquals(
                            logs.get(i), build.load(i, "Rover").getMethod("run").invoke(null))));
  }
}

package dev.espalier.processor.semantics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.processor.diagnostics.ProgramBatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Many uses of a subtree share their code, and do just what the same nodes do when written out. */
class SharedSubtreesTest {
  private static final int USES = 20;

  private static final String PROGRAM =
      """
      @SuppressWarnings("espalier")
      public class Rover {
        final Random random = new Random(1);
        final List<String> log = new ArrayList<>();
        Behavior tree;

        Status note(String call, Status... results) {
          log.add(call);
          if (random.nextInt(300) == 0) throw new IllegalStateException();
          if (random.nextInt(300) == 0) tree.requestHalt();
          return results[random.nextInt(results.length)];
        }

        @Condition boolean has(int item) { return note("has " + item, SUCCESS, FAILURE, FAILURE) == SUCCESS; }
        @Action Status go(double to, String how) { return note("go " + to + how, SUCCESS, RUNNING, RUNNING); }
        @Action Status grab(long item, TimeUnit unit) { return note("grab " + item + unit, SUCCESS, SUCCESS, SUCCESS, RUNNING, FAILURE); }
        @OnHalt("go") void brake() { note("brake", SUCCESS); }

        static Node<Rover> fetch(TreeBuilder<Rover> bt, int item, double to, String how, TimeUnit unit) { return %s; }

        @BehaviorTree
        static Node<Rover> shared(TreeBuilder<Rover> bt) { return bt.%s()%s; }

        @BehaviorTree
        static Node<Rover> apart(TreeBuilder<Rover> bt) { return bt.%2$s()%s; }

        public static List<String> run(boolean shared) {
          Rover rover = new Rover();
          rover.tree = shared ? new RoverShared(rover) : new RoverApart(rover);
          for (int tick = 0; tick < 5000; tick++) {
            try {
              rover.log.add(rover.tree.tick().name());
            } catch (IllegalStateException thrown) {
              rover.log.add("threw");
            }
          }
          return rover.log;
        }
      }
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sequence fallback",
        "reactiveFallback reactiveSequence",
        "reactiveSequence reactiveFallback"
      })
  void theyAgree(String kinds) throws ReflectiveOperationException {
    String subtree =
        "bt.%s().condition(r -> r.has(item)).child(bt.sequence().action(r -> r.go(to, how)).action(r -> r.grab(item, unit)))"
            .formatted(kinds.split(" ", -1)[1]);
    StringBuilder uses = new StringBuilder();
    StringBuilder copies = new StringBuilder();
    for (int i = 0; i < USES; i++) {
      String to = i % 3 + ".5";
      String unit = TimeUnit.values()[i % 4].name();
      String how = "\"way" + i + '"';
      uses.append("\n.child(fetch(bt, %d, %s, %s, %s))".formatted(i, to, how, unit));
      copies.append(
          "\n.child(%s)"
              .formatted(
                  subtree
                      .replace("item", String.valueOf(i))
                      .replace("unit", unit)
                      .replace("to, how", to + ", " + how)));
    }
    ProgramBatch build =
        ProgramBatch.of(PROGRAM.formatted(subtree, kinds.split(" ", -1)[0], uses, copies));
    var run = build.load(0, "Rover").getMethod("run", boolean.class);

    assertEquals(run.invoke(null, false), run.invoke(null, true));
    assertTrue(calls(build, "RoverApart.java") >= USES);
    assertTrue(calls(build, "RoverShared.java") <= 6, () -> build.generated(0, "RoverShared.java"));
  }

  private static long calls(ProgramBatch build, String file) {
    return build.generated(0, file).lines().filter(line -> line.contains("robot.grab(")).count();
  }
}

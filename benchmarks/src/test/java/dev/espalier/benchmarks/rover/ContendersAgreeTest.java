package dev.espalier.benchmarks.rover;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ContendersAgreeTest {
  /** The calls and the result of each tick, over two laps so that the stream's seam is included. */
  private static List<List<String>> trace(TracedRover rover, Supplier<String> tick) {
    List<List<String>> ticks = new ArrayList<>();
    int[] stream = Worlds.stream();
    for (int i = 0; i < 2 * stream.length; i++) {
      rover.world = stream[i % stream.length];
      rover.calls.add(tick.get());
      ticks.add(new ArrayList<>(rover.calls));
      rover.calls.clear();
    }
    return ticks;
  }

  private static List<List<String>> trace(Function<Rover, Behavior> newTree) {
    var rover = new TracedRover();
    Behavior tree = newTree.apply(rover);
    return trace(rover, () -> tree.tick().name());
  }

  private static void assertSameTicks(List<List<String>> expected, List<List<String>> actual) {
    for (int tick = 0; tick < expected.size(); tick++) {
      assertEquals(expected.get(tick), actual.get(tick), "tick " + tick);
    }
  }

  @Test
  void theStreamReachesEveryLeafResultAndHaltThatItCan() {
    Set<String> seen = new HashSet<>();
    trace(GeneratedRover::new).forEach(seen::addAll);

    // attemptRelocalization starts only in a tick in which actions are done, so it is never halted.
    assertEquals(13 + 3 + 6, seen.size(), seen.toString());
  }

  @Test
  void handWrittenCodeMakesTheSameCalls() {
    assertSameTicks(trace(GeneratedRover::new), trace(HandWrittenRover::new));
  }

  @Test
  void theXmlTreeAndTheTracedTreeMakeTheSameCalls() {
    assertSameTicks(trace(GeneratedRover::new), trace(XmlRover::new));
    assertSameTicks(trace(GeneratedRover::new), trace(RecordableRover::new));
  }

  /**
   * There are two differences. A cancelled DynamicGuardSelector still remembers its child, and
   * later cancels it again. And it tests the guards of later branches before it cancels one whose
   * own guard has failed.
   */
  @Test
  void gdxAiMakesTheSameCallsButHaltsAfterTheGuardsAndSometimesTwice() {
    var rover =
        new TracedRover() {
          private final Set<String> running = new HashSet<>();

          @Override
          Status acted(String name, Status result) {
            if (result == RUNNING) {
              running.add("halt " + name);
            } else {
              running.remove("halt " + name);
            }
            return super.acted(name, result);
          }

          @Override
          void called(String name) {
            if (!name.startsWith("halt ") || running.remove(name)) {
              super.called(name);
            }
          }
        };
    var tree = GdxRover.of(rover);
    var gdx =
        trace(
            rover,
            () -> {
              tree.step();
              return switch (tree.getStatus()) {
                case SUCCEEDED -> "SUCCESS";
                case FAILED -> "FAILURE";
                default -> tree.getStatus().name();
              };
            });

    var generated = trace(GeneratedRover::new);
    generated.forEach(calls -> calls.sort(Comparator.comparing(call -> !call.startsWith("is"))));
    assertSameTicks(generated, gdx);
  }

  @Test
  void handWrittenCodeKeepsTheSamePromises() {
    var generated = new UnrulyRover(GeneratedRover::new);
    var handWritten = new UnrulyRover(HandWrittenRover::new);
    for (int step = 0; step < 50_000; step++) {
      assertEquals(generated.step(), handWritten.step(), "step " + step);
    }
  }

  /** Its leaves and hooks fail, throw, return null, ask for a halt and call their tree. */
  private static final class UnrulyRover extends TracedRover {
    private final SplittableRandom random = new SplittableRandom(1);
    private final Behavior tree;

    UnrulyRover(Function<Rover, Behavior> newTree) {
      tree = newTree.apply(this);
    }

    List<String> step() {
      calls.clear();
      if (random.nextInt(4) == 0) {
        world = random.nextInt(Worlds.DONE) | random.nextInt(Worlds.DONE) & Worlds.ALL_IS_WELL;
        world |= random.nextInt(4) == 0 ? 0 : Worlds.HARDWARE_SAFE | Worlds.E_STOP_INACTIVE;
      }
      try {
        if (random.nextInt(50) == 0) {
          tree.halt();
        } else {
          calls.add("tick " + tree.tick());
        }
      } catch (RuntimeException thrown) {
        calls.add(thrown.getClass().getSimpleName() + " +" + thrown.getSuppressed().length);
      }
      calls.add("status " + tree.status());
      // No order is promised for the halts that follow a request.
      if (calls.contains("requestHalt")) {
        calls.subList(calls.indexOf("requestHalt"), calls.size()).sort(null);
      }
      return calls;
    }

    @Override
    void called(String name) {
      super.called(name);
      switch (random.nextInt(300)) {
        case 0 -> throw new IllegalStateException();
        case 1 -> tree.tick();
        case 2 -> tree.halt();
        case 3, 4 -> {
          calls.add("requestHalt");
          tree.requestHalt();
        }
        default -> {}
      }
    }

    @Override
    Status acted(String name, Status unused) {
      int draw = random.nextInt(200);
      Status result = draw == 0 ? null : draw < 20 ? SUCCESS : draw < 90 ? FAILURE : RUNNING;
      return super.acted(name + " " + result, result);
    }
  }
}

package dev.espalier.processor.contracts;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.processor.diagnostics.ProgramBatch;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Runs random trees that compile in a world where actions and hooks change what conditions read,
 * receivers alias and move, and trees nest. {@code -Despalier.seeds=N} tries N times as many.
 */
class RandomWorldsTest {
  private static final int TREES = 120;
  private static final int ROUNDS = Integer.getInteger("espalier.seeds", 1);
  private static final List<String> RECEIVERS =
      List.of(
          "left",
          "right",
          "left",
          "right",
          "active",
          "current()",
          "arms[0]",
          "arms[FIRST]",
          "arms[1]");

  private static final String ROVER =
      """
      import dev.espalier.processor.contracts.MonitoredWorld;
      @SuppressWarnings({"espalier", "espalier:RestartsOnFailure"})
      public class Rover {
        static final int FIRST = 0;
        final MonitoredWorld w;
        final Arm left = new Arm(), right = new Arm();
        final Arm[] arms = {right, left};
        Arm active = left;
        boolean shut = true;
        %s
        Rover(MonitoredWorld w) { this.w = w; }
        Arm current() { return active; }

        class Arm {
          boolean clear = true;
          @Condition boolean isClear() { return w.asked(this, clear); }
          @Action(uses = "this", onlyIf = "isClear") Status move(String at) { w.called(this); return w.result(); }
          @OnStart("move") void begin(String at) { w.start(at, this, clear, true); }
          @Action(uses = "this") Status hold(String at) { return w.result(); }
          @OnStart("hold") void grip(String at) { w.start(at, this, true, true); }
          @OnHalt({"move", "hold"}) void halt(String at) { w.halt(at); disturb(); }
          @OnEnd({"move", "hold"}) void end(String at) { w.end(at); }
        }

        @Condition boolean coin() { return w.chance(50); }
        @Condition boolean isShut() { return shut; }
        @Action(onlyIf = "isShut") void spin(String at) { w.start(at, null, shut, false); }
        @Action boolean meddle(String at) { w.start(at, null, true, false); disturb(); return w.chance(60); }
        @Action(uses = "wheels") boolean brake(String at) { w.start(at, "wheels", true, false); return w.chance(50); }
        @Action(uses = "wheels") Status drive(String at) { return w.result(); }
        @OnStart("drive") void release(String at) { w.start(at, "wheels", true, true); }
        @Action Status roam(String at) { disturb(); return w.result(); }
        @OnStart("roam") void wake(String at) { w.start(at, null, true, true); }
        @OnHalt({"drive", "roam"}) void halt(String at) { w.halt(at); disturb(); }
        @OnEnd({"drive", "roam"}) void end(String at) { w.end(at); }

        void disturb() {
          if (w.chance(40)) { shut = w.chance(70); left.clear = w.chance(70); right.clear = w.chance(70); active = w.chance(50) ? left : right; }
        }

        @BehaviorTree static Node<Rover> tree(TreeBuilder<Rover> bt) { return %s; }

        public static void run(MonitoredWorld w) {
          Rover rover = new Rover(w);
          Behavior tree = new RoverTree(rover);
          for (int tick = 0; tick < 300; tick++) { w.beginTick(); rover.disturb(); tree.tick(); }
        }
      }
      """;

  /** Writes one program. Composites have two children, so the second is the last. */
  private static final class Writer {
    private final SplittableRandom random;
    private final StringBuilder nested = new StringBuilder();
    private int nestedTrees;

    Writer(long seed) {
      random = new SplittableRandom(seed);
    }

    String program() {
      String tree = node(2 + random.nextInt(5), "");
      return ROVER.formatted(nested, tree);
    }

    private String node(int leaves, String at) {
      int kind = random.nextInt(14);
      if (leaves == 1 && kind < 11) {
        return leaf(at);
      } else if (kind == 13) {
        String name = "inner" + ++nestedTrees;
        String tree = node(leaves, at + "n0");
        nested.append(
            "%s %s = new %s(this); @BehaviorTree(\"%3$s\") static Node<Rover> %2$s(TreeBuilder<Rover> bt) { return %s; }\n"
                .formatted(
                    random.nextBoolean() ? "Behavior" : "Inner" + name,
                    name,
                    "Inner" + name,
                    tree));
        return "bt.behavior(r -> r." + name + ")";
      } else if (kind > 10) {
        return "bt."
            + pick(List.of("invert()", "forceFailure()", "retry(2)", "failOn(Exception.class)"))
            + ".child("
            + node(leaves, at + "d0")
            + ")";
      }
      char letter = "FFFFSSsfppc".charAt(kind);
      int first = random.nextInt(1, leaves);
      String one = node(first, at + letter + 0);
      String other = node(leaves - first, at + letter + 1);
      return switch (letter) {
        case 'F' -> "bt.reactiveFallback().child(%s).child(%s)".formatted(one, other);
        case 'S' -> "bt.reactiveSequence().child(%s).child(%s)".formatted(one, other);
        case 's' -> "bt.sequence().child(%s).child(%s)".formatted(one, other);
        case 'f' -> "bt.fallback().child(%s).child(%s)".formatted(one, other);
        case 'p' -> "bt.parallel().child(%s).child(%s)".formatted(one, other);
        default -> "bt.priorities().latch(Rover::coin, %s).otherwise(%s)".formatted(one, other);
      };
    }

    private String leaf(String at) {
      String arm = "r." + pick(RECEIVERS);
      return switch (random.nextInt(8)) {
        case 0 -> guarded("r.isShut()", "r.spin", at);
        case 1, 2 -> guarded(arm + ".isClear()", arm + ".move", at);
        case 3 -> action(arm + ".hold", at);
        case 4 -> guarded("r.coin()", "r.brake", at);
        default -> action(pick(List.of("r.meddle", "r.drive", "r.drive", "r.roam")), at);
      };
    }

    private String guarded(String guard, String method, String at) {
      String work =
          random.nextBoolean()
              ? action(method, at + "S1")
              : "bt.sequence().child(%s).child(%s)"
                  .formatted(action("r.meddle", at + "S1s0"), action(method, at + "S1s1"));
      return "bt.reactiveSequence().condition(r -> %s).child(%s)".formatted(guard, work);
    }

    private static String action(String method, String at) {
      return "bt.action(r -> %s(\"%s\"))".formatted(method, at);
    }

    private String pick(List<String> choices) {
      return choices.get(random.nextInt(choices.size()));
    }
  }

  private static List<String> programs(int first, int count) {
    return IntStream.range(first, first + count)
        .mapToObj(seed -> new Writer(seed).program())
        .toList();
  }

  /** Each program that compiles, with the world after its run. */
  private static Map<String, MonitoredWorld> run(List<String> programs)
      throws ReflectiveOperationException {
    ProgramBatch all = ProgramBatch.of(programs, "-proc:only");
    for (int i = 0; i < programs.size(); i++) {
      assertTrue(
          Set.of("ResourceConflict", "GuardBroken").containsAll(all.codes(i)),
          all.messages(i) + programs.get(i));
    }
    List<String> accepted =
        IntStream.range(0, programs.size())
            .filter(i -> all.codes(i).isEmpty())
            .mapToObj(programs::get)
            .toList();
    ProgramBatch build = ProgramBatch.of(accepted);
    Map<String, MonitoredWorld> worlds = new LinkedHashMap<>();
    for (int i = 0; i < accepted.size(); i++) {
      MonitoredWorld world = new MonitoredWorld(i);
      build.load(i, "Rover").getMethod("run", MonitoredWorld.class).invoke(null, world);
      worlds.put(accepted.get(i), world);
    }
    return worlds;
  }

  @Test
  void noTreeThatCompilesBreaksAPromise() throws ReflectiveOperationException {
    for (int round = 0; round < ROUNDS; round++) {
      Map<String, MonitoredWorld> worlds = run(programs(round * TREES, TREES));

      worlds.forEach((program, world) -> assertEquals(Set.of(), world.broken, program));
      assertTrue(worlds.size() > TREES / 2, worlds.size() + " compile");
      assertTrue(worlds.values().stream().mapToInt(world -> world.takeovers).sum() > 1000);
    }
  }

  @Test
  void withoutContractsAndTheHandoverEachPromiseIsBroken() throws ReflectiveOperationException {
    List<String> careless =
        programs(0, TREES / 3).stream()
            .map(
                program ->
                    program
                        .replaceAll("@Action\\([^)]*\\)", "@Action")
                        .replace(
                            "@BehaviorTree ", "@BehaviorTree(handover = Handover.START_FIRST) "))
            .toList();

    assertEquals(
        Set.of(
            "called on an object whose guard was not asked",
            "clean-up after the start of the action that took over",
            "started against its guard",
            "two users of a resource"),
        run(careless).values().stream()
            .flatMap(world -> world.broken.stream())
            .collect(Collectors.toSet()));
  }
}

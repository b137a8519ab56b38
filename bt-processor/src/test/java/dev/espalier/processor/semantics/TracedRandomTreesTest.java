package dev.espalier.processor.semantics;

import static dev.espalier.processor.semantics.Script.Fault.REQUEST_HALT;
import static dev.espalier.processor.semantics.Script.Fault.THROW;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.annotations.Handover;
import dev.espalier.processor.harness.Compilation;
import dev.espalier.processor.oracle.Kind;
import dev.espalier.processor.oracle.RandomTrees;
import dev.espalier.processor.oracle.Spec;
import dev.espalier.processor.oracle.World;
import dev.espalier.runtime.TracedBehavior;
import dev.espalier.runtime.TreeListener;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Traced trees do what the interpreter does, and their events keep the listener's promises. To look
 * further, run it with {@code -Despalier.seed=N}.
 */
class TracedRandomTreesTest {
  private static final long SEED = Long.getLong("espalier.seed", 1);
  private static final List<Subject> SUBJECTS = new ArrayList<>();

  @BeforeAll
  static void compile() {
    SplittableRandom random = new SplittableRandom(SEED);
    List<Spec> trees = new ArrayList<>();
    for (Kind kind : Kind.values()) {
      Set<Kind> kinds = EnumSet.allOf(Kind.class);
      kinds.removeIf(other -> random.nextInt(3) > 0);
      kinds.addAll(List.of(kind, Kind.HOOKED_ACTION, Kind.TRY_CATCH_ON_HALT));
      RandomTrees some = new RandomTrees(random.nextLong(), kinds);
      trees.add(
          some.node(
              random.nextBoolean() ? Kind.REACTIVE_FALLBACK : Kind.PARALLEL,
              List.of(some.tree(kind, random.nextInt(2, 12)), some.tree(random.nextInt(1, 8)))));
    }
    // A halt passes the catch, which can never run, ahead of the action that was cut short.
    trees.add(Spec.parse("reactiveFallback[a1, tryCatch[v2, sleep(1)], a3]"));
    // Its methods are split.
    trees.add(new RandomTrees(SEED, EnumSet.allOf(Kind.class)).tree(Kind.PARALLEL, 300));
    Map<String, String> sources = new HashMap<>();
    for (int i = 0; i < trees.size(); i++) {
      // The tree in the other order loses its annotation, which saves half of the compiler's time.
      sources.put(
          "T" + i,
          BuilderSource.of("T" + i, trees.get(i))
              .replace(order(i) + ")", order(i) + ", traced = true)")
              .replaceAll("@BehaviorTree\\(.*_FIRST\\)", ""));
    }
    Compilation build = TreeClasses.compile(sources);
    for (int i = 0; i < trees.size(); i++) {
      SUBJECTS.add(
          new Subject(trees.get(i), order(i), build, BuilderSource.treeName("T" + i, order(i))));
    }
  }

  private static Handover order(int tree) {
    return (tree + SEED) % 3 == 0 ? Handover.START_FIRST : Handover.HALT_FIRST;
  }

  @Test
  void anOutlineMayBeLongerThanAStringConstant() {
    String label = "\u8f66".repeat(15_000);
    String method =
        """
        @BehaviorTree(value = "Tree", traced = true)
        static Node<Object> tree(TreeBuilder<Object> bt) {
          return bt.sequence("%s").child(bt.fallback("%<s").succeed());
        }
        """
            .formatted(label);
    Compilation build = TreeClasses.holder(method);
    var tree = (TracedBehavior) TreeClasses.create(TreeClasses.load(build, "Tree"), new Object());
    assertEquals(List.of(label, label), List.of(tree.outline().name(1), tree.outline().name(2)));
  }

  @Test
  void aHaltIsToldAfterItsHookAlsoBesideANodeThatNeverRuns() {
    Subject subject = SUBJECTS.get(Kind.values().length);
    List<String> heard = heardFrom(subject, new Scenario(SEED, 2).with(1, THROW), 2, false);
    assertEquals("[0, 5] [action]", heard.get(0));
  }

  @Test
  void inCalmRuns() {
    for (Subject subject : SUBJECTS) {
      for (int i = 0; i < 8; i++) {
        check(subject, new Scenario(SEED * 100 + i, 40));
      }
    }
  }

  @Test
  void whenEachCallInTurnMisbehavesAndTheNextOneToo() {
    for (Subject subject : SUBJECTS) {
      Scenario calm = new Scenario(SEED, 8);
      int events = calm.play(subject.interpreted()).events();
      for (int event = 0; event < events; event++) {
        for (Script.Fault first : List.of(THROW, REQUEST_HALT)) {
          Scenario once = calm.with(event, first);
          check(subject, once);
          check(subject, once.with(event + 1, THROW));
          check(subject, once.with(event + 1, REQUEST_HALT));
        }
      }
    }
  }

  /** A tree that nobody listens to keeps fewer notes, and has to catch up when it is asked. */
  @Test
  void withoutAListenerItKnowsWhatRunsAtEveryCallAndCanTakeOneOn() {
    int answers = 0;
    for (Subject subject : SUBJECTS) {
      Scenario calm = new Scenario(SEED, 6);
      int events = Math.min(30, calm.play(subject.interpreted()).events());
      for (int call = 0; call < events; call++) {
        for (Scenario scenario :
            List.of(calm, calm.with(call, THROW), calm.with(call, REQUEST_HALT))) {
          for (int asked = call; asked <= call + 1; asked++) {
            List<String> listened = heardFrom(subject, scenario, asked, true);
            assertEquals(
                listened,
                heardFrom(subject, scenario, asked, false),
                subject.spec() + ", " + scenario + ", call " + asked);
            answers += listened.size();
          }
        }
      }
    }
    assertTrue(answers > 10_000, "only " + answers + " answers");
  }

  /** What runs at one call of the robot, and then all that a listener added there hears. */
  private static List<String> heardFrom(
      Subject subject, Scenario scenario, int call, boolean hasListener) {
    List<String> heard = new ArrayList<>();
    TracedBehavior[] tree = new TracedBehavior[1];
    int[] calls = {0};
    TreeListener late =
        spy(
            TreeListener.class,
            new TreeListener() {},
            (name, arguments) -> heard.add(name + arguments));
    scenario.play(
        (world, clock, seed) -> {
          World asking =
              spy(
                  World.class,
                  world,
                  (name, arguments) -> {
                    if (tree[0] != null && calls[0]++ == call) {
                      heard.add(
                          IntStream.range(0, tree[0].outline().size())
                                  .filter(tree[0]::isRunning)
                                  .boxed()
                                  .toList()
                              + " "
                              + tree[0].runningActions());
                      tree[0].addListener(late);
                    }
                  });
          tree[0] = (TracedBehavior) subject.generated().create(asking, clock, seed);
          if (hasListener) {
            tree[0].addListener(new TreeListener() {});
          }
          return tree[0];
        });
    return heard;
  }

  private static <T> T spy(Class<T> type, T real, BiConsumer<String, String> beforeCall) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          beforeCall.accept(method.getName(), Arrays.toString(arguments));
          try {
            return method.invoke(real, arguments);
          } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
          }
        };
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  private static void check(Subject subject, Scenario scenario) {
    List<String> complaints = new ArrayList<>();
    Subject.Engine checked =
        (world, clock, seed) -> {
          var tree = (TracedBehavior) subject.generated().create(world, clock, seed);
          tree.addListener(new CheckingListener(tree, complaints::add));
          return tree;
        };
    assertEquals(
        scenario.play(subject.interpreted()).lines(),
        scenario.play(checked).lines(),
        () -> subject.spec() + ", " + subject.order() + ", " + scenario);
    assertTrue(complaints.isEmpty(), () -> scenario + "\n" + complaints.get(0));
  }
}

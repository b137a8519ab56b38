package dev.espalier.processor.contracts;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.annotations.Handover;
import dev.espalier.compiler.internal.kind.Kinds;
import dev.espalier.compiler.internal.model.Kind.Halting;
import dev.espalier.compiler.internal.model.Kind.Results;
import dev.espalier.compiler.internal.model.Kind.Resume;
import dev.espalier.compiler.internal.model.Kind.Shape;
import dev.espalier.compiler.internal.model.Kind.Start;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.processor.oracle.Interpreter;
import dev.espalier.processor.oracle.Kind;
import dev.espalier.processor.oracle.RandomChoices;
import dev.espalier.processor.oracle.RandomTrees;
import dev.espalier.processor.oracle.Signal;
import dev.espalier.processor.oracle.Spec;
import dev.espalier.processor.oracle.World;
import dev.espalier.runtime.ManualClock;
import dev.espalier.runtime.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds the description of each kind against what the interpreter does with a node of it over
 * random leaves.
 */
class TraitsTest {
  /** What a node can be seen to do. */
  private enum Habit {
    RUNS_TWO_CHILDREN,
    RUNS_WITHOUT_CHILD,
    STARTS_PAST_FIRST_CHILD,
    GOES_BACK,
    CALLS_FINISHED_CHILD,
    DRAWS,
    GOES_ON_AFTER_SUCCESS,
    GOES_ON_AFTER_FAILURE,
    HALTS,
    CALLS_IN_HALT
  }

  private static final Set<Kind> LEAVES = Set.of(Kind.CONDITION, Kind.INSTANT, Kind.ACTION);

  /** Those that {@link Models} builds with one model child for each of their own. */
  static Stream<Kind> kinds() {
    return Stream.of(Kind.values())
        .filter(
            kind ->
                !kind.isLeaf()
                    && !Set.of(Kind.PURE_TEST, Kind.WHEN, Kind.FOR_EACH, Kind.FOR_EACH_WITH_MEMORY)
                        .contains(kind));
  }

  private static Occurrence model(Spec tree) {
    return Models.of(
            new ContractCase(
                0, tree, Handover.HALT_FIRST, ContractCase.Term.USES, Set.of(), Set.of()))
        .root();
  }

  @Test
  void onlyLeavesAndKindsThatTheBuilderLacksAreLeftOut() {
    Set<String> words = new TreeSet<>();
    Kinds.ALL.stream()
        .filter(kind -> kind.traits().shape() != Shape.LEAF)
        .forEach(kind -> words.add(kind.traits().word()));
    kinds()
        .forEach(
            kind -> words.remove(model(new RandomTrees(1, LEAVES).tree(kind, 4)).traits().word()));
    // waitUntil is a leaf to the builder. The tests in xml cover the others.
    assertEquals(Set.of("onHalt", "rateController", "sequenceStar", "waitUntil"), words);
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void aKindDoesWhatItsTraitsSayAndNoMore(Kind kind) {
    Set<Habit> seen = EnumSet.noneOf(Habit.class);
    boolean isExpectedToHalt = false;
    Traits traits = null;
    for (int seed = 0; seed < 60; seed++) {
      Spec tree = new RandomTrees(seed, LEAVES).tree(kind, 2 + seed % 6);
      Observer observer = new Observer(tree, seed, seen);
      traits = observer.root.traits();
      assertTrue(
          traits.shape().min <= observer.root.children().size()
              && observer.root.children().size() <= traits.shape().max);
      for (int tick = 0; tick < 150; tick++) {
        observer.step();
      }
      isExpectedToHalt |=
          observer.root.children().stream()
              .anyMatch(child -> child.can(Outcome.RUNNING) && child.halting() == Halting.EXPECTED);
    }
    Set<Habit> described = habitsOf(traits, isExpectedToHalt);
    // A method of the user's may do anything, and these tests have only a few.
    if (traits.role() == Role.CUSTOM) {
      assertTrue(
          EnumSet.complementOf(EnumSet.of(Habit.DRAWS, Habit.CALLS_IN_HALT)).containsAll(seen),
          seen.toString());
      return;
    }
    seen.removeAll(unspecified(traits));
    described.removeAll(unspecified(traits));
    assertEquals(described, seen);
  }

  private static Set<Habit> habitsOf(Traits traits, boolean halts) {
    Start start = traits.start();
    Resume resume = traits.resume();
    Map<Habit, Boolean> has = new EnumMap<>(Habit.class);
    has.put(Habit.RUNS_TWO_CHILDREN, traits.isConcurrent());
    has.put(Habit.RUNS_WITHOUT_CHILD, start == Start.LATE);
    has.put(
        Habit.STARTS_PAST_FIRST_CHILD,
        start == Start.RANDOM || start == Start.ANY_ORDER || traits.shape() == Shape.BRANCHES);
    has.put(Habit.GOES_BACK, resume != Resume.RUNNING_CHILD);
    has.put(
        Habit.CALLS_FINISHED_CHILD,
        start == Start.REPEATED || resume == Resume.ALL_CHILDREN || resume == Resume.FIRST_CHILD);
    has.put(Habit.DRAWS, traits.draws());
    has.put(Habit.GOES_ON_AFTER_SUCCESS, traits.results() == Results.NEXT_ON_SUCCESS);
    has.put(Habit.GOES_ON_AFTER_FAILURE, traits.results() == Results.NEXT_ON_FAILURE);
    has.put(Habit.HALTS, halts);
    has.put(
        Habit.CALLS_IN_HALT,
        traits.role() == Role.HALT_HANDLER || traits.role() == Role.END_ACTION);
    has.values().removeIf(is -> !is);
    return new HashSet<>(has.keySet());
  }

  /** Where a trait leaves both ways open. */
  private static Set<Habit> unspecified(Traits traits) {
    Set<Habit> open = EnumSet.noneOf(Habit.class);
    if (traits.isOrdered() && traits.holds(0) && traits.isConcurrent()) {
      // It gets past a running child only once that has started again, which no held leaf does.
      open.add(Habit.RUNS_TWO_CHILDREN);
    }
    if (traits.start() == Start.REPEATED) {
      open.add(Habit.RUNS_WITHOUT_CHILD);
    }
    if (traits.start() == Start.LATE) {
      open.addAll(Set.of(Habit.STARTS_PAST_FIRST_CHILD, Habit.CALLS_FINISHED_CHILD));
    }
    if (traits.shape() == Shape.BRANCHES && traits.resume() == Resume.FIRST_CHILD) {
      open.add(Habit.CALLS_FINISHED_CHILD);
    }
    if (traits.results() != Results.NEXT_ON_SUCCESS
        && traits.results() != Results.NEXT_ON_FAILURE) {
      open.addAll(Set.of(Habit.GOES_ON_AFTER_SUCCESS, Habit.GOES_ON_AFTER_FAILURE));
    } else if (traits.shape() == Shape.STEPS_AND_HANDLER
        || traits.shape() == Shape.BODY_AND_REMEDY) {
      open.add(
          traits.onward() == Outcome.SUCCESS
              ? Habit.GOES_ON_AFTER_FAILURE
              : Habit.GOES_ON_AFTER_SUCCESS);
    }
    return open;
  }

  /** Answers for the leaves at random, and watches what their parent does with them. */
  private static final class Observer implements World, RandomChoices {
    final Occurrence root;
    private final Spec spec;
    private final SplittableRandom random;
    private final RandomChoices choices;
    private final Set<Habit> seen;
    private final ManualClock clock = new ManualClock();
    private final Interpreter tree;
    private final Map<String, Occurrence> children = new HashMap<>();
    private final Set<Occurrence> finished = new HashSet<>();
    private final List<Occurrence> called = new ArrayList<>();
    private final List<Outcome> results = new ArrayList<>();
    private Occurrence lastRunning;
    private boolean isHalting;

    Observer(Spec spec, long seed, Set<Habit> seen) {
      this.spec = spec;
      this.seen = seen;
      root = model(spec);
      random = new SplittableRandom(seed);
      choices = RandomChoices.seeded(seed);
      root.children().forEach(child -> children.put(child.node().name(), child));
      tree = new Interpreter(spec, Handover.HALT_FIRST, this, clock, this);
    }

    void step() {
      boolean starts = tree.status() != Status.RUNNING;
      called.clear();
      results.clear();
      if (starts) {
        finished.clear();
        lastRunning = null;
      }
      isHalting = random.nextInt(12) == 0;
      if (isHalting) {
        tree.halt();
        return;
      }
      clock.advanceMillis(random.nextInt(3));
      Outcome result = Outcome.valueOf(tree.tick().name());
      // A skipped root reads as a success.
      assertTrue(
          root.can(result) || (result == Outcome.SUCCESS && root.can(Outcome.SKIPPED)),
          spec + " gave " + result);
      note(Habit.RUNS_TWO_CHILDREN, Collections.frequency(results, Outcome.RUNNING) > 1);
      note(
          Habit.RUNS_WITHOUT_CHILD,
          result == Outcome.RUNNING && !results.contains(Outcome.RUNNING));
      if (!called.isEmpty()) {
        int last = called.size() - 1;
        Traits traits = root.traits();
        note(Habit.STARTS_PAST_FIRST_CHILD, starts && called.get(0).index() > 0);
        note(Habit.GOES_BACK, lastRunning != null && !called.get(0).equals(lastRunning));
        boolean passesOn =
            !EnumSet.of(Results.NEXT_ON_SUCCESS, Results.NEXT_ON_FAILURE, Results.OWN)
                    .contains(traits.results())
                && (traits.shape() != Shape.TESTS_AND_BRANCHES
                    || called.get(last).index() % 2 == 1);
        assertTrue(!passesOn || result == traits.map(results.get(last)), spec + " gave " + result);
      }
      int running = results.lastIndexOf(Outcome.RUNNING);
      lastRunning = running < 0 ? null : called.get(running);
    }

    private void note(Habit habit, boolean shows) {
      if (shows) {
        seen.add(habit);
      }
    }

    private Status answer(String name, int bound) {
      Status status = Status.values()[random.nextInt(bound)];
      Occurrence child = children.get(name);
      note(Habit.CALLS_IN_HALT, isHalting);
      if (child != null && !isHalting) {
        Outcome before = results.isEmpty() ? null : results.get(results.size() - 1);
        note(Habit.GOES_ON_AFTER_SUCCESS, before == Outcome.SUCCESS);
        note(Habit.GOES_ON_AFTER_FAILURE, before == Outcome.FAILURE);
        note(Habit.CALLS_FINISHED_CHILD, finished.contains(child));
        boolean isHeld = root.traits().holds(child.index()) && child.node().isLongAction();
        assertTrue(!isHeld || !finished.contains(child), spec + " called " + name + " again");
        called.add(child);
        results.add(Outcome.valueOf(status.name()));
        if (status != Status.RUNNING) {
          finished.add(child);
        }
      }
      return status;
    }

    @Override
    public boolean test(String name) {
      return answer(name, 2) == Status.SUCCESS;
    }

    @Override
    public boolean act(String name) {
      return test(name);
    }

    @Override
    public Status work(String name) {
      return answer(name, 3);
    }

    @Override
    public void signal(String name, Signal signal) {
      Occurrence child = children.get(name);
      if (signal == Signal.HALT && child != null && !isHalting) {
        assertTrue(child.halting() != Halting.NEVER, spec + " halted " + name);
        note(Habit.HALTS, child.halting() == Halting.EXPECTED);
      }
    }

    @Override
    public void item(String name, int item) {}

    @Override
    public int read(String name, int bound) {
      return random.nextInt(bound);
    }

    @Override
    public boolean chance(double probability) {
      return choices.chance(probability);
    }

    @Override
    public int pick(List<Integer> weights) {
      seen.add(Habit.DRAWS);
      return choices.pick(weights);
    }

    @Override
    public void draw(int[] deck, int position) {
      seen.add(Habit.DRAWS);
      choices.draw(deck, position);
    }
  }
}

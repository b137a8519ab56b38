package dev.espalier.testkit;

import dev.espalier.compiler.Input;
import dev.espalier.runtime.TickException;
import dev.espalier.testkit.internal.Phrases;
import dev.espalier.testkit.internal.explore.Chooser;
import dev.espalier.testkit.internal.explore.ExhaustiveSearch;
import dev.espalier.testkit.internal.explore.InputGroup;
import dev.espalier.testkit.internal.explore.InputGroups;
import dev.espalier.testkit.internal.explore.Replay;
import dev.espalier.testkit.internal.explore.Run;
import dev.espalier.testkit.internal.explore.Run.Move;
import dev.espalier.testkit.internal.explore.RunPlayer;
import dev.espalier.testkit.internal.explore.Shrinker;
import dev.espalier.testkit.internal.twin.ScriptedRobot;
import dev.espalier.testkit.internal.twin.TwinClass;
import dev.espalier.testkit.internal.twin.TwinDriver;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;

/**
 * Drives a twin through every combination of answers for one tick, then through every combination
 * from each new state that this led to, and so on until no new state comes up or a bound is
 * reached. Timers run out in every order that they can, any leaf may throw, and the tree may be
 * halted between ticks. Beyond the bound it draws a seeded sample of runs.
 *
 * <pre>{@code
 * rover.explore().check(tick -> {
 *   if (!tick.is("isSafe")) {
 *     tick.assertRunning();
 *   }
 * });
 * }</pre>
 */
public final class Exploration {
  /**
   * How far an exploration got without finding a fault.
   *
   * @param complete whether nothing was left out, so that the check holds for ever
   * @param exhaustiveTicks every run of this many ticks or halts is covered, as far as the values
   *     that are tried go
   * @param sampledRuns how many runs of the full length were drawn beyond that
   */
  public record Extent(boolean complete, int exhaustiveTicks, int sampledRuns) {}

  /** One turn of a sample in this many is a halt or may throw. */
  private static final int STOP_ODDS = 20;

  private final Supplier<TwinDriver> twins;
  private final TwinDriver start;
  private final TwinClass twinClass;
  private final Set<Input> held = new HashSet<>();
  private final Map<Input, List<Object>> varied = new HashMap<>();
  private int ticks = 20;
  private int maxRuns;
  private int samples;
  private long seed;

  Exploration(Supplier<TwinDriver> twins) {
    this.twins = twins;
    start = twins.get();
    twinClass = start.twinClass;
    // A run takes time in step with the size of the tree.
    int scale = Math.max(1, twinClass.nodes.size() / 500);
    maxRuns = 20_000 / scale;
    samples = 1_000 / scale;
  }

  /** The length of the longest runs; 20 by default. */
  public Exploration ticks(int count) {
    ticks = atLeast(1, count, "ticks");
    return this;
  }

  /**
   * The most runs to spend on trying every combination; 20,000 by default, and fewer for a tree of
   * 1,000 nodes or more.
   */
  public Exploration maxRuns(int count) {
    maxRuns = atLeast(0, count, "maxRuns");
    return this;
  }

  /** How many runs to draw if not all can be tried; by default 1,000, or fewer for a large tree. */
  public Exploration samples(int count) {
    samples = atLeast(1, count, "samples");
    return this;
  }

  /** The seed of the sample; 0 by default. */
  public Exploration seed(long value) {
    seed = value;
    return this;
  }

  /** These keep the answers that the twin has for them. */
  public Exploration hold(String... names) {
    Stream.of(names).forEach(name -> held.addAll(twinClass.inputNames.find(name)));
    return this;
  }

  /** This takes only these values, such as RUNNING and SUCCESS for an action that never fails. */
  public Exploration vary(String name, Object value, Object... others) {
    List<Input> inputs = twinClass.inputNames.find(name);
    List<Object> values = twinClass.accept(name, inputs, value, others);
    inputs.forEach(input -> varied.put(input, values));
    return this;
  }

  /**
   * Runs the check after every tick that returns, in every run. It must depend on nothing but the
   * tick.
   *
   * @throws AssertionFailedError with a short run that fails, as code for a test
   */
  public Extent check(Consumer<Tick> check) {
    return check(check, stop -> {});
  }

  /** The same, with a second check for each halt from outside and each tick that throws. */
  public Extent check(Consumer<Tick> afterTick, Consumer<Tick> afterStop) {
    Run.Checks checks =
        new Run.Checks(
            twin -> afterTick.accept(new Tick(twin)), twin -> afterStop.accept(new Tick(twin)));
    List<@Nullable InputGroup> variables = InputGroups.of(start, held, varied);
    Function<TwinDriver, RunPlayer> players =
        twin -> new RunPlayer(twin, variables, this::mayThrow);
    List<Input> scripted =
        twinClass.inputs.stream().filter(input -> variables.get(input.number()) == null).toList();
    try {
      ExhaustiveSearch.Covered done =
          new ExhaustiveSearch(twins, players, scripted, this::isOpen, checks).run(ticks, maxRuns);
      // Every combination was tried with one seed only.
      boolean reseeds = twinClass.drawsOrder && !start.hasBegun();
      if (done.complete() || (done.turns() == ticks && !reseeds)) {
        return new Extent(done.complete(), done.turns(), 0);
      }
      Random random = new Random(seed);
      List<Long> waits = InputGroups.waits(start, variables);
      for (long run = 0; run < samples; run++) {
        sample(players, waits, reseeds ? run : null, random, checks);
      }
      return new Extent(false, done.turns(), samples);
    } catch (ExhaustiveSearch.Found found) {
      Predicate<Run> fails = run -> replay(run, twins.get(), variables, checks).isPresent();
      Optional<Run> failing = found.runs.stream().filter(fails).findFirst();
      Run run = failing.orElseThrow(() -> Run.unrepeatable(found.getCause()));
      throw report(Shrinker.shrink(run, fails), variables, checks);
    }
  }

  private boolean mayThrow(Input input) {
    return !held.contains(input) && !varied.containsKey(input) && !input.at().kind().draws();
  }

  /** Of a count from the robot, three values are tried; of a time two, enough for one timer. */
  private boolean isOpen(InputGroup variable) {
    Input input = variable.inputs().get(0);
    return !varied.containsKey(input)
        && (input.sort() == Input.Sort.COUNT
            || (input.sort() == Input.Sort.TIME && twinClass.timers > 1));
  }

  private void sample(
      Function<TwinDriver, RunPlayer> players,
      List<Long> waits,
      @Nullable Long treeSeed,
      Random random,
      Run.Checks checks) {
    TwinDriver twin = twins.get();
    if (treeSeed != null) {
      twin.seed(treeSeed);
    }
    RunPlayer player = players.apply(twin);
    Chooser chooser = new Chooser.Sampler(random);
    try {
      for (int returned = 0; returned < ticks; ) {
        long nanos =
            twin.hasBegun() && waits.size() > 1 ? waits.get(chooser.pick(waits, waits.size())) : 0;
        Move move =
            random.nextInt(STOP_ODDS) > 0
                ? Move.TICK
                : random.nextBoolean() ? Move.HALT : Move.THROW;
        returned +=
            player.play(move, move == Move.HALT ? 0 : nanos, chooser, checks) == Move.TICK ? 1 : 0;
      }
    } catch (AssertionError | TickException fault) {
      throw new ExhaustiveSearch.Found(List.of(new Run(treeSeed, player.turns())), fault);
    }
  }

  private Optional<Throwable> replay(
      Run run, TwinDriver twin, List<@Nullable InputGroup> variables, Run.Checks checks) {
    twin.script.answerFrom(
        new Replay(
            twin.script, variables, input -> held.contains(input) ? null : varied.get(input)));
    try {
      run.play(twin, checks);
      return Optional.empty();
    } catch (ScriptedRobot.Unscripted cutTooFar) {
      return Optional.empty();
    } catch (AssertionError | TickException found) {
      return Optional.of(found);
    }
  }

  private AssertionFailedError report(
      Run shortest, List<@Nullable InputGroup> variables, Run.Checks checks) {
    TwinDriver twin = twins.get();
    Throwable found =
        replay(shortest, twin, variables, checks).orElseThrow(() -> Run.unrepeatable(null));
    String what = found.getMessage() == null ? found.toString() : found.getMessage();
    String form =
        "Exploring %s found a fault. This run of %s repeats it, on the twin that was explored:\n\n%s\n%s";
    String turns = Phrases.count(shortest.turns().size(), "tick");
    String end = found instanceof Tick.Drawn ? what : "In its last tick: " + what + "\n\n" + twin;
    Throwable cause = found instanceof Tick.Drawn drawn ? drawn.withoutPicture() : found;
    return new AssertionFailedError(
        form.formatted(twinClass.title, turns, shortest.java(), end), cause);
  }

  private static int atLeast(int least, int count, String what) {
    if (count < least) {
      throw new IllegalArgumentException(
          what + " must be at least " + least + ", not " + count + ".");
    }
    return count;
  }
}

package dev.espalier.testkit;

import dev.espalier.runtime.TickException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;

/**
 * Drives a twin through every combination of answers for one tick, then through every combination
 * from each new state that this led to, and so on until no new state comes up or a bound is
 * reached. Beyond the bound it draws a seeded sample of runs.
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
   * @param complete whether longer runs lead to no new state, so that the check holds for ever
   * @param exhaustiveTicks every run of this many ticks is covered
   * @param sampledRuns how many runs of the full length were drawn beyond that
   */
  public record Extent(boolean complete, int exhaustiveTicks, int sampledRuns) {}

  private final Supplier<Twin> twins;
  private final Twin start;
  private final Mould mould;
  private final Set<Input> held = new HashSet<>();
  private final Map<Input, List<Object>> varied = new HashMap<>();
  private int ticks = 20;
  private int maxRuns = 20_000;
  private int samples = 1_000;
  private long seed;

  Exploration(Supplier<Twin> twins) {
    this.twins = twins;
    start = twins.get();
    mould = start.mould;
  }

  /** The length of the longest runs; 20 by default. */
  public Exploration ticks(int count) {
    ticks = atLeast(1, count, "ticks");
    return this;
  }

  /** The most runs to spend on trying every combination; 20,000 by default. */
  public Exploration maxRuns(int count) {
    maxRuns = atLeast(0, count, "maxRuns");
    return this;
  }

  /** How many runs to draw if not all can be tried; 1,000 by default. */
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
    Stream.of(names).forEach(name -> held.addAll(mould.inputNames.find(name)));
    return this;
  }

  /** This takes only these values, such as RUNNING and SUCCESS for an action that never fails. */
  public Exploration vary(String name, Object value, Object... others) {
    List<Input> inputs = mould.inputNames.find(name);
    List<Object> values =
        Stream.concat(Stream.of(value), Stream.of(others))
            .map(given -> mould.accept(name, inputs, given))
            .toList();
    inputs.forEach(input -> varied.put(input, values));
    return this;
  }

  /**
   * Runs the check after every tick of every run. It must depend on nothing but the tick.
   *
   * @throws AssertionFailedError with a short run that fails, as code for a test
   */
  public Extent check(Consumer<Tick> check) {
    List<@Nullable Variable> variables = Variables.of(start, held, varied);
    List<Long> waits = Variables.waits(start, variables);
    Extent done =
        exhaust(chooser -> new Improvisation(variables, waits, chooser), variables, check);
    // Every combination was tried with one seed only.
    boolean reseeds = mould.drawsOrder && !start.hasBegun();
    if (done.complete || (done.exhaustiveTicks == ticks && !reseeds)) {
      return done;
    }
    Random random = new Random(seed);
    for (long run = 0; run < samples; run++) {
      Improvisation sample = new Improvisation(variables, waits, new Chooser.Sampler(random));
      attempt(sample, new Run(reseeds ? run : null, List.of()), ticks, check);
    }
    return new Extent(false, done.exhaustiveTicks, samples);
  }

  /** Breadth first, so the first run that fails is as short as any. */
  private Extent exhaust(
      Function<Chooser, Improvisation> runs,
      List<@Nullable Variable> variables,
      Consumer<Tick> check) {
    List<Input> scripted =
        mould.inputs.stream().filter(input -> variables.get(input.number()) == null).toList();
    Set<Object> seen = new HashSet<>();
    List<Run> frontier = List.of(new Run(null, List.of()));
    int left = maxRuns;
    for (int depth = 0; depth < ticks; depth++) {
      List<Run> next = new ArrayList<>();
      for (Run known : frontier) {
        Chooser.Odometer odometer = new Chooser.Odometer();
        do {
          if (left-- == 0) {
            return new Extent(false, depth, 0);
          }
          Improvisation run = runs.apply(odometer);
          if (seen.add(attempt(run, known, 1, check).state(scripted))) {
            next.add(new Run(null, run.turns()));
          }
        } while (odometer.turn());
      }
      if (next.isEmpty()) {
        return new Extent(true, depth + 1, 0);
      }
      frontier = next;
    }
    return new Extent(false, ticks, 0);
  }

  private Twin attempt(Improvisation run, Run known, int length, Consumer<Tick> check) {
    Twin twin = twins.get();
    try {
      run.play(twin, known, length, check);
      return twin;
    } catch (AssertionError | TickException found) {
      Run failing = new Run(known.seed(), run.turns());
      if (replay(failing, twins.get(), check).isEmpty()) {
        throw unrepeatable(found);
      }
      throw report(
          Shrinker.shrink(failing, smaller -> replay(smaller, twins.get(), check).isPresent()),
          check);
    }
  }

  /** A run that has lost a change it needs, to have an answer or an allowed one, does not count. */
  private Optional<Throwable> replay(Run run, Twin twin, Consumer<Tick> check) {
    twin.script.improvise(
        input -> {
          List<Object> allowed = held.contains(input) ? null : varied.get(input);
          Object next = twin.script.peek(input);
          if (allowed != null && next != null && !allowed.contains(next)) {
            throw new Script.Unscripted(next + " is not among " + allowed);
          }
          return null;
        });
    try {
      run.play(twin, check);
      return Optional.empty();
    } catch (Script.Unscripted cutTooFar) {
      return Optional.empty();
    } catch (AssertionError | TickException found) {
      return Optional.of(found);
    }
  }

  private AssertionFailedError report(Run shortest, Consumer<Tick> check) {
    Twin twin = twins.get();
    Throwable found = replay(shortest, twin, check).orElseThrow(() -> unrepeatable(null));
    String what = found.getMessage() == null ? found.toString() : found.getMessage();
    return new AssertionFailedError(
        String.format(
            "Exploring %s found a fault. This run of %s repeats it, on the twin that was explored:\n\n%s\n%s",
            mould.title,
            Words.count(shortest.turns().size(), "tick"),
            shortest.java(),
            found instanceof Tick.Drawn ? what : "In its last tick: " + what + "\n\n" + twin),
        found instanceof Tick.Drawn drawn ? drawn.withoutPicture() : found);
  }

  static IllegalStateException unrepeatable(@Nullable Throwable found) {
    return new IllegalStateException(
        "The same run went differently when it was repeated. The check, and the functions given to"
            + " control(..) and decorator(..), must keep no state from one call to the next.",
        found);
  }

  private static int atLeast(int least, int count, String what) {
    if (count < least) {
      throw new IllegalArgumentException(
          what + " must be at least " + least + ", not " + count + ".");
    }
    return count;
  }
}

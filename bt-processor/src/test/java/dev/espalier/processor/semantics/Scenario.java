package dev.espalier.processor.semantics;

import dev.espalier.runtime.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * A seeded life for a tree: its steps, its clock and what its leaves return.
 *
 * @param mood the letters S, F and R, from which most results are drawn; if empty, each leaf has a
 *     temper of its own
 * @param faults by the number of the event
 */
record Scenario(long seed, int length, String mood, Map<Integer, Script.Fault> faults)
    implements Script {

  private static final String[] TEMPERS = {"SFR", "SSSFR", "SFFFR", "SFRRRR", "SSSSSRR", "FFFFRR"};
  private static final String STEPS = "T".repeat(26) + "HHQZ";

  /** The second and the third start wrap around within a few steps. */
  private static final long[] STARTS = {0, Long.MAX_VALUE - 6_000_000, -6_000_000, Long.MIN_VALUE};

  /** The lines of a run, with the number of events up to the end of each. */
  record Trace(List<String> lines, List<Integer> ends, int mostCallsInATick) {
    int events() {
      return ends.get(ends.size() - 1);
    }

    int endOfStepWith(int event) {
      return ends.stream().filter(end -> end > event).findFirst().orElseThrow();
    }
  }

  Scenario(long seed, int length) {
    this(seed, length, "", Map.of());
  }

  Scenario with(int event, Fault more) {
    Map<Integer, Fault> all = new TreeMap<>(faults);
    all.put(event, more);
    return new Scenario(seed, length, mood, all);
  }

  /** The last step is a halt. */
  Trace play(Subject.Engine engine) {
    Run run = new Run(engine, this, STARTS[draw("start", 0, STARTS.length)], seed);
    List<String> lines = new ArrayList<>();
    List<Integer> ends = new ArrayList<>();
    for (int step = 0; step <= length; step++) {
      run.clock.advanceMillis(draw("pause", step, 3));
      lines.add(
          run.step(step == length ? Run.HALT : STEPS.charAt(draw("step", step, STEPS.length()))));
      ends.add(run.events());
    }
    return new Trace(lines, ends, run.mostCallsInATick());
  }

  @Override
  public Status result(String name, boolean mayRun, int step, int event) {
    String temper = mood.isEmpty() ? TEMPERS[draw(name, -1, TEMPERS.length)] : mood;
    int choices = mayRun || temper.indexOf('R') < 0 ? temper.length() : temper.indexOf('R');
    return Script.status(temper.charAt(draw(name, event, choices)));
  }

  /** It changes with most events, so that reading too early or too late shows. */
  @Override
  public int reading(String name, int bound, int event) {
    return draw(name, event * 2 / 3, bound);
  }

  @Override
  public Fault fault(int event) {
    return faults.getOrDefault(event, Fault.NONE);
  }

  private int draw(String name, int turn, int bound) {
    return new SplittableRandom((seed * 1_000_003 + name.hashCode()) * 1_000_003 + turn)
        .nextInt(bound);
  }
}

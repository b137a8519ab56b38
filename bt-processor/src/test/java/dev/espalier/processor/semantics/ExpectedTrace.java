package dev.espalier.processor.semantics;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.espalier.annotations.Handover;
import dev.espalier.processor.oracle.Spec;
import dev.espalier.runtime.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A test that is written as the lines of a {@link Run}. Each line is both the script and the
 * expectation: leaves return what it shows, and throw or request a halt where it shows that. The
 * interpreter and the generated tree must both give the line back.
 */
final class ExpectedTrace implements Script {
  private static final Map<String, List<Subject>> COMPILED = new HashMap<>();

  private final Run interpreted;
  private final Run generated;
  private final List<String> events = new ArrayList<>();
  private final Map<String, Integer> readings = new HashMap<>();

  private ExpectedTrace(String tree, Handover order, long startNanos) {
    Subject subject =
        COMPILED
            .computeIfAbsent(tree, text -> Subject.compile(List.of(Spec.parse(text))))
            .get(order.ordinal());
    interpreted = new Run(subject.interpreted(), this, startNanos, 1);
    generated = new Run(subject.generated(), this, startNanos, 1);
  }

  static ExpectedTrace of(String tree) {
    return of(tree, Handover.HALT_FIRST);
  }

  static ExpectedTrace of(String tree, Handover order) {
    return new ExpectedTrace(tree, order, 0);
  }

  static ExpectedTrace startingAt(long nanos, String tree) {
    return new ExpectedTrace(tree, Handover.HALT_FIRST, nanos);
  }

  ExpectedTrace tick(String line) {
    return step(Run.TICK, line);
  }

  ExpectedTrace halt(String line) {
    return step(Run.HALT, line);
  }

  ExpectedTrace reset(String line) {
    return step(Run.RESET, line);
  }

  ExpectedTrace after(long amount, TimeUnit unit) {
    interpreted.clock.advance(amount, unit);
    generated.clock.advance(amount, unit);
    return this;
  }

  /** From now on, the node with this name reads this value from the robot. */
  ExpectedTrace reading(String name, int value) {
    readings.put(name, value);
    return this;
  }

  private ExpectedTrace step(char command, String line) {
    List<String> words = List.of(line.split(" "));
    events.addAll(words.subList(0, words.size() - 1));
    assertEquals(line, interpreted.step(command), "interpreter");
    assertEquals(line, generated.step(command), "generated tree");
    return this;
  }

  @Override
  public Status result(String name, boolean mayRun, int step, int event) {
    boolean expected = event < events.size() && events.get(event).startsWith(name + ":");
    return expected ? Script.status(events.get(event).charAt(name.length() + 1)) : Status.FAILURE;
  }

  @Override
  public int reading(String name, int bound, int event) {
    return readings.get(name);
  }

  @Override
  public Fault fault(int event) {
    return Stream.of(Fault.THROW, Fault.REQUEST_HALT)
        .filter(fault -> event < events.size() && events.get(event).endsWith(fault.mark))
        .findFirst()
        .orElse(Fault.NONE);
  }
}

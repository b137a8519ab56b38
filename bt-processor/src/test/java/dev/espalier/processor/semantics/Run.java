package dev.espalier.processor.semantics;

import dev.espalier.processor.oracle.Signal;
import dev.espalier.processor.oracle.World;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.ManualClock;
import dev.espalier.runtime.Status;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Drives one tree step by step and writes down what it does. A step's line holds its events and
 * then its outcome:
 *
 * <ul>
 *   <li>{@code c1:S} is a call and its result, {@code a1+} a {@link Signal} by its mark, and {@code
 *       x1@2} an item. A {@code *} follows if the call threw, and a {@code ^} if it requested a
 *       halt.
 *   <li>{@code =S}, {@code =F} or {@code =R} ends a tick, {@code =H} a halt or a reset, and {@code
 *       =threw(first,suppressed..)} a step that threw.
 * </ul>
 */
final class Run implements World {
  static final char TICK = 'T';
  static final char HALT = 'H';
  static final char REQUEST_HALT = 'Q';
  static final char RESET = 'Z';

  /** What {@link Script.Fault#THROW} throws. Its message is the event. */
  private static final class Injected extends RuntimeException {
    private static final long serialVersionUID = 1;

    Injected(String event) {
      super(event, null, true, false);
    }
  }

  final ManualClock clock;
  final Behavior tree;

  private final Script script;
  private final StringBuilder line = new StringBuilder();
  private final Set<String> workedSinceReset = new HashSet<>();

  /** Of the nested behaviors that had something to forget. Their order is not promised. */
  private final Set<String> resets = new TreeSet<>();

  private int step;
  private int events;
  private int callsInStep;
  private int clockReadsInStep;
  private int mostCallsInATick;

  Run(Subject.Engine engine, Script script, long startNanos, long seed) {
    this.script = script;
    clock = new ManualClock(startNanos);
    tree = engine.create(this, this::readClock, seed);
  }

  /** Takes a step and gives its line, to which it adds any broken promise that it notices. */
  String step(char command) {
    line.setLength(0);
    callsInStep = 0;
    clockReadsInStep = 0;
    Status expected =
        command == RESET || tree.status() == Status.RUNNING ? Status.FAILURE : tree.status();
    String outcome;
    try {
      switch (command) {
        case TICK -> expected = tree.tick();
        case HALT -> tree.halt();
        case REQUEST_HALT -> tree.requestHalt();
        case RESET -> tree.reset();
        default -> throw new IllegalArgumentException("No such step: " + command);
      }
      outcome = command == TICK ? expected.name().substring(0, 1) : "H";
    } catch (Injected thrown) {
      expected = Status.FAILURE;
      outcome =
          Stream.concat(Stream.of(thrown), Stream.of(thrown.getSuppressed()))
              .map(Throwable::getMessage)
              .collect(Collectors.joining(",", "threw(", ")"));
    }
    resets.forEach(reset -> happen(reset, false));
    resets.clear();
    line.append('=').append(outcome);
    if (tree.status() != expected) {
      line.append(" but status() is ").append(tree.status());
    }
    if (clockReadsInStep > 1) {
      line.append(" but the clock was read again");
    }
    if (command == TICK) {
      mostCallsInATick = Math.max(mostCallsInATick, callsInStep);
    }
    step++;
    return line.toString();
  }

  int events() {
    return events;
  }

  /** Conditions, actions, nested behaviors and control methods count; hooks do not. */
  int mostCallsInATick() {
    return mostCallsInATick;
  }

  @Override
  public boolean test(String name) {
    return call(name, false) == Status.SUCCESS;
  }

  @Override
  public boolean act(String name) {
    return call(name, false) == Status.SUCCESS;
  }

  @Override
  public Status work(String name) {
    workedSinceReset.add(name);
    return call(name, true);
  }

  @Override
  public void signal(String name, Signal signal) {
    if (signal == Signal.CONTROL) {
      callsInStep++;
    }
    if (signal != Signal.RESET) {
      happen(name + signal.mark, true);
    } else if (workedSinceReset.remove(name)) {
      resets.add(name + signal.mark);
    }
  }

  @Override
  public void item(String name, int item) {
    happen(name + '@' + item, false);
  }

  @Override
  public int read(String name, int bound) {
    return script.reading(name, bound, events);
  }

  private Status call(String name, boolean mayRun) {
    callsInStep++;
    Status result = script.result(name, mayRun, step, events);
    happen(name + ':' + result.name().charAt(0), true);
    return result;
  }

  private void happen(String event, boolean mayMisbehave) {
    Script.Fault fault = mayMisbehave ? script.fault(events) : Script.Fault.NONE;
    events++;
    line.append(event).append(fault.mark).append(' ');
    if (fault == Script.Fault.THROW) {
      throw new Injected(event);
    }
    if (fault == Script.Fault.REQUEST_HALT) {
      tree.requestHalt();
    }
  }

  private long readClock() {
    clockReadsInStep++;
    return clock.nanoTime();
  }
}

package dev.espalier.testkit.internal.twin;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.espalier.compiler.Input;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.ManualClock;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.TracedBehavior;
import dev.espalier.runtime.support.Inspectable;
import dev.espalier.testkit.internal.Phrases;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One instance of a twin's class, with its script, its clock and all that has been done to it. */
public final class TwinDriver {
  public final TwinClass twinClass;
  public final ScriptedRobot script;
  private final Consumer<TickRecord> observer;
  private final TraceLog trace;

  /** Far from 0, so that a timer that was never started has run out. */
  private final ManualClock clock = new ManualClock(1L << 61);

  /** All that the test has done, so that exploration can get here again. */
  private final List<Consumer<TwinDriver>> past = new ArrayList<>();

  private long seed;
  private int ticks;
  private @Nullable TracedBehavior tree;

  public TwinDriver(TwinClass twinClass, Consumer<TickRecord> observer) {
    this.twinClass = twinClass;
    this.observer = observer;
    trace = new TraceLog(twinClass);
    script = new ScriptedRobot(twinClass, trace::read);
  }

  public void seed(long value) {
    if (hasBegun()) {
      throw new IllegalStateException("The seed must be set before the first tick.");
    }
    change("seed", "seed " + value, twin -> twin.seed = value);
  }

  public void advance(long amount, TimeUnit unit) {
    String wait = "+" + Phrases.time(Math.max(0, unit.toNanos(amount)));
    change(new Object(), wait, twin -> twin.clock.advance(amount, unit));
  }

  public void throwFrom(String leaf, RuntimeException fault, int callsBefore) {
    List<Input> inputs = twinClass.inputNames.find(leaf);
    change(fault, leaf + " is to throw", twin -> twin.script.throwOnce(inputs, fault, callsBefore));
  }

  /**
   * After a tick: a digest of all that its future depends on besides its timers, if the script
   * answers only for these inputs. A large tree has too much state to keep it whole.
   */
  public UUID state(List<Input> scripted) {
    Object state = List.of(inspect().values, script.progress(scripted));
    return UUID.nameUUIDFromBytes(state.toString().getBytes(StandardCharsets.UTF_8));
  }

  /** The timers that have yet to run out. */
  public List<TreeState.Countdown> timers() {
    return tree == null ? List.of() : inspect().timers;
  }

  /** Runs one tick, and tells whether it threw what a test or an exploration had scripted. */
  public boolean tickOrThrow() {
    try {
      drive(true, Behavior::tick);
      return false;
    } catch (ScriptedRobot.Thrown expected) {
      return true;
    }
  }

  public boolean hasBegun() {
    return tree != null;
  }

  public void put(String name, List<Input> inputs, List<Object> values) {
    String shown =
        values.stream()
            .map(value -> value instanceof Double ? InputValues.java(value) : value.toString())
            .collect(Collectors.joining(" then "));
    change(inputs, name + " = " + shown, twin -> twin.script.put(inputs, values));
  }

  public void supply(String name, Input.Sort sort, Function<?, Status> method, String call) {
    List<Input> inputs = twinClass.inputNames.find(name);
    for (Input input : inputs) {
      if (input.sort() != sort) {
        throw InputValues.misfit(input, name, call);
      }
    }
    change(inputs, name + " is supplied", twin -> twin.script.put(inputs, List.of(method)));
  }

  private void change(Object subject, String description, Consumer<TwinDriver> change) {
    Consumer<TwinDriver> step =
        twin -> {
          change.accept(twin);
          twin.trace.changed(subject, description);
        };
    step.accept(this);
    past.add(step);
  }

  public void drive(boolean isTick, Consumer<Behavior> call) {
    if (tree == null) {
      tree = twinClass.create(script, clock, seed);
      tree.addListener(trace);
    }
    TracedBehavior driven = tree;
    try {
      call.accept(driven);
      past.add(twin -> twin.drive(isTick, call));
    } catch (RuntimeException thrown) {
      past.add(twin -> assertThrows(thrown.getClass(), () -> twin.drive(isTick, call)));
      throw thrown;
    } finally {
      observer.accept(trace.close(isTick ? ++ticks : 0, script, driven.status()));
    }
  }

  /** Makes others that are where this one is now. */
  public Supplier<TwinDriver> copies() {
    List<Consumer<TwinDriver>> sofar = List.copyOf(past);
    return () -> {
      TwinDriver copy = new TwinDriver(twinClass, observer);
      sofar.forEach(step -> step.accept(copy));
      return copy;
    };
  }

  /** The latest ticks and halts, the last one last. */
  public List<TickRecord> history() {
    return trace.latest();
  }

  public Status status() {
    return Objects.requireNonNull(tree).status();
  }

  private TreeState inspect() {
    return new TreeState(
        (Inspectable) Objects.requireNonNull(tree), clock.nanoTime(), trace.running());
  }

  @Override
  public String toString() {
    return TickTable.of(twinClass, history(), Set.of());
  }
}

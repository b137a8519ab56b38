package dev.espalier.testkit;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.Child;
import dev.espalier.runtime.Children;
import dev.espalier.runtime.ManualClock;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.TracedBehavior;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A tree without its robot. It is compiled from the same model by the same compiler, but its leaves
 * answer what the test says and its clock moves only when told.
 *
 * <pre>{@code
 * Twin rover = Twin.of(RoverMission.class).setTrue("isSafe").setFalse("isBatteryLow");
 * rover.tick().assertStarted("patrol");
 * rover.setTrue("isBatteryLow").tick().assertHalted("patrol").assertStarted("recharge");
 * }</pre>
 *
 * <p>Until they are set, long actions keep running and instant ones succeed. Anything else must be
 * set before the tree reads it. A twin belongs to one thread.
 */
public final class Twin {
  final TwinClass twinClass;
  final ScriptedRobot script;
  private final Consumer<TickRecord> observer;
  private final TraceLog trace;

  /** Far from 0, so that a timer that was never started has run out. */
  private final ManualClock clock = new ManualClock(1L << 61);

  /** All that the test has done, so that exploration can get here again. */
  private final List<Consumer<Twin>> past = new ArrayList<>();

  private long seed;
  private int ticks;
  private @Nullable TracedBehavior tree;
  private @Nullable Tick last;

  Twin(TwinClass twinClass, Consumer<TickRecord> observer) {
    this.twinClass = twinClass;
    this.observer = observer;
    trace = new TraceLog(twinClass);
    script = new ScriptedRobot(twinClass, trace::read);
  }

  /**
   * A new twin of a generated class. The first one of a tree is compiled, and later ones are cheap.
   */
  public static Twin of(Class<? extends Behavior> tree) {
    return new Twin(TwinClass.of(tree, null), record -> {});
  }

  /** A new twin of one labelled subtree, as if that were the whole tree. */
  public static Twin of(Class<? extends Behavior> tree, String label) {
    return new Twin(TwinClass.of(tree, label), record -> {});
  }

  /**
   * Says what something gives from now on: a boolean for a condition, a {@link Status} for an
   * action, a number for a time, a count or the size of a list, and a constant or its name for a
   * switch. With several values, each call takes the next, and the last one stays.
   */
  public Twin set(String name, Object value, Object... later) {
    List<Input> inputs = twinClass.inputNames.find(name);
    List<Object> values =
        Stream.concat(Stream.of(value), Stream.of(later))
            .map(given -> twinClass.accept(name, inputs, given))
            .toList();
    return put(name, inputs, values);
  }

  /** These conditions are true from now on. */
  public Twin setTrue(String... conditions) {
    Stream.of(conditions).forEach(name -> set(name, true));
    return this;
  }

  /** These conditions are false from now on. */
  public Twin setFalse(String... conditions) {
    Stream.of(conditions).forEach(name -> set(name, false));
    return this;
  }

  /**
   * The next call of this leaf throws. Unless a failOn catches that, the tick throws it too; see
   * {@link #lastTick}.
   */
  public Twin throwFrom(String leaf, RuntimeException fault) {
    return throwFrom(leaf, fault, 0);
  }

  /** The same for any class, checked ones too. What the tick throws is a RuntimeException. */
  public Twin throwFrom(String leaf, Class<? extends Throwable> type) {
    return throwFrom(leaf, type, 0);
  }

  /** The same, once this many calls of the leaf have passed. */
  public Twin throwFrom(String leaf, Class<? extends Throwable> type, int callsBefore) {
    return throwFrom(leaf, new ScriptedRobot.Thrown(leaf, type), callsBefore);
  }

  private Twin throwFrom(String leaf, RuntimeException fault, int callsBefore) {
    List<Input> inputs = twinClass.inputNames.find(leaf);
    return change(
        fault, leaf + " is to throw", twin -> twin.script.throwOnce(inputs, fault, callsBefore));
  }

  /** Supplies the code of a {@code @Control} method that has several children. */
  public Twin control(String name, Function<Children, Status> method) {
    return supply(name, Input.Sort.CONTROL, method, "control(..)");
  }

  /** Supplies the code of a {@code @Control} method that has one child. */
  public Twin decorator(String name, Function<Child, Status> method) {
    return supply(name, Input.Sort.DECORATOR, method, "decorator(..)");
  }

  /**
   * Seeds the order of randomSequence and randomFallback, before the first tick. The default is 0.
   */
  public Twin seed(long value) {
    if (hasBegun()) {
      throw new IllegalStateException("The seed must be set before the first tick.");
    }
    return change("seed", "seed " + value, twin -> twin.seed = value);
  }

  /** Moves the clock on. */
  public Twin advance(long amount, TimeUnit unit) {
    return change(
        new Object(),
        "+" + Phrases.time(Math.max(0, unit.toNanos(amount))),
        twin -> twin.clock.advance(amount, unit));
  }

  /** Runs one tick. */
  public Tick tick() {
    return drive(true, Behavior::tick);
  }

  /** Moves the clock on, and then runs one tick. */
  public Tick tickAfter(long amount, TimeUnit unit) {
    return advance(amount, unit).tick();
  }

  /** Halts the tree from outside. */
  public Tick halt() {
    return drive(false, Behavior::halt);
  }

  /** Halts the tree, and has it forget what outlasts a halt. The script stays as it is. */
  public Tick reset() {
    return drive(false, Behavior::reset);
  }

  /** The latest tick or halt, even if it threw. */
  public Tick lastTick() {
    if (last == null) {
      throw new IllegalStateException(twinClass.title + " has not been ticked yet.");
    }
    return last;
  }

  /** Tries what can happen from here on. This twin stays as it is. */
  public Exploration explore() {
    List<Consumer<Twin>> sofar = List.copyOf(past);
    return new Exploration(
        () -> {
          Twin copy = new Twin(twinClass, observer);
          sofar.forEach(step -> step.accept(copy));
          return copy;
        });
  }

  /** The tree with its last ticks. */
  @Override
  public String toString() {
    return TickTable.of(twinClass, trace.latest(), Set.of());
  }

  /**
   * After a tick: a digest of all that its future depends on besides its timers, if the script
   * answers only for these inputs. A large tree has too much state to keep it whole.
   */
  UUID state(List<Input> scripted) {
    Object state =
        List.of(
            twinClass.state.of(Objects.requireNonNull(tree), trace.running()),
            script.progress(scripted));
    return UUID.nameUUIDFromBytes(state.toString().getBytes(StandardCharsets.UTF_8));
  }

  /** The timers that have yet to run out. */
  List<TreeState.Countdown> timers() {
    return tree == null
        ? List.of()
        : twinClass.state.timers(tree, clock.nanoTime(), trace.running());
  }

  /** Runs one tick, and tells whether it threw what a test or an exploration had scripted. */
  boolean tickOrThrow() {
    try {
      tick();
      return false;
    } catch (ScriptedRobot.Thrown expected) {
      return true;
    }
  }

  boolean hasBegun() {
    return tree != null;
  }

  Twin put(String name, List<Input> inputs, List<Object> values) {
    String shown =
        values.stream()
            .map(value -> value instanceof Double ? Input.java(value) : value.toString())
            .collect(Collectors.joining(" then "));
    return change(inputs, name + " = " + shown, twin -> twin.script.put(inputs, values));
  }

  private Twin supply(String name, Input.Sort sort, Function<?, Status> method, String call) {
    List<Input> inputs = twinClass.inputNames.find(name);
    for (Input input : inputs) {
      if (input.sort() != sort) {
        throw input.misfit(name, call);
      }
    }
    return change(inputs, name + " is supplied", twin -> twin.script.put(inputs, List.of(method)));
  }

  private Twin change(Object subject, String description, Consumer<Twin> change) {
    Consumer<Twin> step =
        twin -> {
          change.accept(twin);
          twin.trace.changed(subject, description);
        };
    step.accept(this);
    past.add(step);
    return this;
  }

  private Tick drive(boolean isTick, Consumer<Behavior> call) {
    if (tree == null) {
      tree = twinClass.cast(script, clock, seed);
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
      last = new Tick(twinClass, script, trace.latest());
    }
    return lastTick();
  }
}

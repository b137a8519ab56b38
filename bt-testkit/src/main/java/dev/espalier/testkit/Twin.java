package dev.espalier.testkit;

import dev.espalier.compiler.Input;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.Child;
import dev.espalier.runtime.Children;
import dev.espalier.runtime.Status;
import dev.espalier.testkit.internal.twin.ScriptedRobot;
import dev.espalier.testkit.internal.twin.TickRecord;
import dev.espalier.testkit.internal.twin.TwinClass;
import dev.espalier.testkit.internal.twin.TwinDriver;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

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
  private final TwinDriver driver;

  Twin(TwinClass twinClass, Consumer<TickRecord> observer) {
    driver = new TwinDriver(twinClass, observer);
  }

  /** A new twin of a generated class. A tree's first twin is compiled; later ones are cheap. */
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
    List<Input> inputs = driver.twinClass.inputNames.find(name);

    driver.put(name, inputs, driver.twinClass.accept(name, inputs, value, later));
    return this;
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
    driver.throwFrom(leaf, fault, 0);
    return this;
  }

  /** The same for any class, checked ones too. What the tick throws is a RuntimeException. */
  public Twin throwFrom(String leaf, Class<? extends Throwable> type) {
    return throwFrom(leaf, type, 0);
  }

  /** The same, once this many calls of the leaf have passed. */
  public Twin throwFrom(String leaf, Class<? extends Throwable> type, int callsBefore) {
    driver.throwFrom(leaf, new ScriptedRobot.Thrown(leaf, type), callsBefore);
    return this;
  }

  /** Supplies the code of a {@code @Control} method that has several children. */
  public Twin control(String name, Function<Children, Status> method) {
    driver.supply(name, Input.Sort.CONTROL, method, "control(..)");
    return this;
  }

  /** Supplies the code of a {@code @Control} method that has one child. */
  public Twin decorator(String name, Function<Child, Status> method) {
    driver.supply(name, Input.Sort.DECORATOR, method, "decorator(..)");
    return this;
  }

  /** Seeds the order of randomSequence and randomFallback, before the first tick. By default 0. */
  public Twin seed(long value) {
    driver.seed(value);
    return this;
  }

  /** Moves the clock on. */
  public Twin advance(long amount, TimeUnit unit) {
    driver.advance(amount, unit);
    return this;
  }

  /** Runs one tick. */
  public Tick tick() {
    driver.drive(true, Behavior::tick);
    return lastTick();
  }

  /** Moves the clock on, and then runs one tick. */
  public Tick tickAfter(long amount, TimeUnit unit) {
    return advance(amount, unit).tick();
  }

  /** Halts the tree from outside. */
  public Tick halt() {
    driver.drive(false, Behavior::halt);
    return lastTick();
  }

  /** Halts the tree, and has it forget what outlasts a halt. The script stays as it is. */
  public Tick reset() {
    driver.drive(false, Behavior::reset);
    return lastTick();
  }

  /** The latest tick or halt, even if it threw. */
  public Tick lastTick() {
    return new Tick(driver);
  }

  /** Tries what can happen from here on. This twin stays as it is. */
  public Exploration explore() {
    return new Exploration(driver.copies());
  }

  /** The tree with its last ticks. */
  @Override
  public String toString() {
    return driver.toString();
  }
}

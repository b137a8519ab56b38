package dev.espalier.processor.semantics;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.Condition;
import dev.espalier.annotations.Control;
import dev.espalier.annotations.OnEnd;
import dev.espalier.annotations.OnHalt;
import dev.espalier.annotations.OnStart;
import dev.espalier.processor.oracle.Controls;
import dev.espalier.processor.oracle.Signal;
import dev.espalier.processor.oracle.World;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.Child;
import dev.espalier.runtime.Children;
import dev.espalier.runtime.Status;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The robot of every tree that is made from a {@link Spec}. It hands each call to a {@link World},
 * and allocates only on the first use of a name. Hooks of one kind are declared against the
 * alphabet, so that only declaration order gives the expected trace.
 */
@SuppressWarnings("espalier")
public final class StubRobot {
  /** An item of a list. */
  public static final class Item {
    public final int number;

    Item(int number) {
      this.number = number;
    }
  }

  private static final List<List<Item>> LISTS =
      IntStream.range(0, World.COUNTS).mapToObj(StubRobot::list).toList();

  private final World world;
  private final Map<String, Job> jobs = new HashMap<>();
  private final Map<String, Nested> nested = new HashMap<>();
  private final Map<String, Controller> controllers = new HashMap<>();
  private final Function<String, Job> newJob = Job::new;
  private final Function<String, Nested> newNested = Nested::new;
  private final Function<String, Controller> newController = Controller::new;

  StubRobot(World world) {
    this.world = world;
  }

  private static List<Item> list(int size) {
    return IntStream.range(0, size).mapToObj(i -> new Item(World.listItem(size, i))).toList();
  }

  public int read(String name, int bound) {
    return world.read(name, bound);
  }

  public List<Item> items(String name) {
    return LISTS.get(World.listSize(name));
  }

  public Behavior nested(String name) {
    return nested.computeIfAbsent(name, newNested);
  }

  @Condition
  public boolean test(String name) {
    return world.test(name);
  }

  @Action
  public boolean instant(String name) {
    return world.act(name);
  }

  @Action
  public void effect(String name) {
    world.act(name);
  }

  @Action
  public Status action(String name) {
    return world.work(name);
  }

  @Action
  public Status plain(String name) {
    return world.work(name);
  }

  @Action
  public Status ending(String name) {
    return world.work(name);
  }

  @Action
  public Status hooked(String name) {
    return world.work(name);
  }

  @Action
  public Future<Status> future(String name) {
    world.signal(name, Signal.SUBMIT);
    return jobs.computeIfAbsent(name, newJob);
  }

  @Action
  public CompletionStage<Status> stage(String name) {
    world.signal(name, Signal.SUBMIT);
    return jobs.computeIfAbsent(name, newJob);
  }

  @OnEnd({"ending", "hooked", "future"})
  public void onEnd(String name) {
    world.signal(name, Signal.END);
  }

  @OnStart({"action", "hooked", "future"})
  public void onStart(String name) {
    world.signal(name, Signal.START);
  }

  @OnHalt({"action", "hooked", "future"})
  public void onHalt(String name) {
    world.signal(name, Signal.HALT);
  }

  @OnStart({"hooked", "future"})
  public void alsoOnStart(String name) {
    world.signal(name, Signal.START_2);
  }

  @OnEnd({"hooked", "future"})
  public void alsoOnEnd(String name) {
    world.signal(name, Signal.END_2);
  }

  @OnHalt({"hooked", "future"})
  public void alsoOnHalt(String name) {
    world.signal(name, Signal.HALT_2);
  }

  @Action
  public Status visit(String name, int item) {
    world.item(name, item);
    return world.work(name);
  }

  @OnStart("visit")
  public void onVisitStart(String name, int item) {
    world.item(name, item);
    onStart(name);
  }

  @OnHalt("visit")
  public void onVisitHalt(String name, int item) {
    world.item(name, item);
    onHalt(name);
  }

  @Control
  public Status everyOther(String name, Child child, Controls.Toggle toggle) {
    return Controls.everyOther(world, name, child, toggle);
  }

  /** The receiver of one of the other control methods, whose hooks take no arguments. */
  public Controller controller(String name) {
    return controllers.computeIfAbsent(name, newController);
  }

  /** The part of the robot that one control node belongs to. */
  public final class Controller {
    private final String name;

    Controller(String name) {
      this.name = name;
    }

    @Control
    public Status gate(Child child) {
      return Controls.gate(world, name, child);
    }

    @Control
    public Status backwards(Children children) {
      return Controls.backwards(world, name, children);
    }

    @Control
    public Status stubborn(Children children) {
      return Controls.stubborn(world, name, children);
    }

    @OnStart({"gate", "backwards", "stubborn"})
    public void onStart() {
      world.signal(name, Signal.START);
    }

    @OnStart({"gate", "backwards"})
    public void alsoOnStart() {
      world.signal(name, Signal.START_2);
    }

    @OnHalt({"gate", "backwards", "stubborn"})
    public void onHalt() {
      world.signal(name, Signal.HALT);
    }

    @OnHalt({"gate", "backwards"})
    public void alsoOnHalt() {
      world.signal(name, Signal.HALT_2);
    }

    @OnEnd({"gate", "backwards"})
    public void onEnd() {
      world.signal(name, Signal.END);
    }

    @OnEnd({"gate", "backwards"})
    public void alsoOnEnd() {
      world.signal(name, Signal.END_2);
    }
  }

  /** A future that asks the world how it stands whenever it is polled. */
  private final class Job extends CompletableFuture<Status> {
    private final String name;
    private Status polled = Status.RUNNING;

    Job(String name) {
      this.name = name;
    }

    @Override
    public boolean isDone() {
      polled = world.work(name);
      return polled != Status.RUNNING;
    }

    @Override
    public Status get() {
      return polled;
    }

    @Override
    public boolean cancel(boolean interrupt) {
      world.signal(name, Signal.CANCEL);
      return true;
    }
  }

  private final class Nested implements Behavior {
    private final String name;

    Nested(String name) {
      this.name = name;
    }

    @Override
    public Status tick() {
      return world.work(name);
    }

    @Override
    public void halt() {
      world.signal(name, Signal.HALT);
    }

    @Override
    public void reset() {
      world.signal(name, Signal.RESET);
    }

    @Override
    public Status status() {
      throw new AssertionError("A tree has no need of the status of " + name);
    }

    @Override
    public void requestHalt() {}
  }
}

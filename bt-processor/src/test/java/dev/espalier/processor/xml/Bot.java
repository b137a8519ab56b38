package dev.espalier.processor.xml;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.Condition;
import dev.espalier.annotations.Control;
import dev.espalier.annotations.Converter;
import dev.espalier.annotations.NodeId;
import dev.espalier.annotations.NodeState;
import dev.espalier.annotations.OnHalt;
import dev.espalier.annotations.Port;
import dev.espalier.runtime.AnyKey;
import dev.espalier.runtime.Child;
import dev.espalier.runtime.Children;
import dev.espalier.runtime.DoubleKey;
import dev.espalier.runtime.IntKey;
import dev.espalier.runtime.Key;
import dev.espalier.runtime.Status;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;

/** The robot of the XML tests. It writes down what it is asked to do. */
@SuppressWarnings("espalier")
public class Bot {
  public enum Gait {
    WALK,
    FAST_TROT
  }

  public static final class Point {
    final String text;

    Point(String text) {
      this.text = text;
    }
  }

  public static final class Counter {
    int calls;
  }

  public final class Arm {
    private final String side;

    Arm(String side) {
      this.side = side;
    }

    @Action
    public void open() {
      log.add(side + " opens");
    }
  }

  public static final class Horn {
    @Condition
    public boolean isLoud() {
      return true;
    }
  }

  public static final int LIMIT = 3;
  static int conversions;

  public final List<String> log = new ArrayList<>();
  public final Arm left = new Arm("left");
  public final Arm right = new Arm("right");
  public final Horn horn = new Horn();
  public final IntKey sensor = new IntKey("sensor");
  public final Queue<Integer> jobs = new ArrayDeque<>(List.of(7, 8));
  public boolean go = true;
  public int level = 2;
  public float topSpeed = 1.5f;
  public String place;
  public Gait gait = Gait.WALK;

  @Converter
  public static Point point(String text) {
    return new Point(text + "#" + ++conversions);
  }

  @Action
  public void say(String text) {
    log.add(text);
  }

  @Action
  public void show(@Port(optional = true) AnyKey value) {
    log.add(value.isSet() ? value.getValue().toString() : "unset");
  }

  @Action
  public void drive(
      double topSpeed, @Port(defaultValue = "map") String frame, @Port(optional = true) Gait gait) {
    log.add(topSpeed + " " + frame + " " + gait);
  }

  @Action
  public void count(int value) {
    log.add("int " + value);
  }

  @Action
  public void lists(double[] numbers, String[] words) {
    log.add(Arrays.toString(numbers) + Arrays.toString(words));
  }

  @Action
  public void visit(Point at) {
    log.add(at.text.replace("#" + conversions, " converted last"));
  }

  @Action
  public void measure(IntKey result) {
    result.set(42);
  }

  @Action
  public void weigh(DoubleKey result) {
    result.set(2.5);
  }

  @Action
  public void locate(Key<String> result) {
    result.set("dock");
  }

  @Action
  public void tally(String name, @NodeState Counter counter) {
    log.add(name + ++counter.calls);
  }

  @NodeId("gripper.Close")
  @Action
  public void grab(@Port("max-force") int force) {
    log.add("grab " + force);
  }

  @Condition
  public boolean isGo() {
    return go;
  }

  @Action
  public Status work() {
    log.add("work");
    return Status.RUNNING;
  }

  @OnHalt("work")
  public void stop() {
    log.add("stop");
  }

  @Action
  public Status quick() {
    log.add("quick");
    return Status.SUCCESS;
  }

  @Control
  public Status announce(Child child, String text) {
    log.add(text);
    return child.tick();
  }

  @Control
  public Status pick(int index, Children children) {
    return children.get(index).tick();
  }
}

package written;

import dev.espalier.annotations.*;
import dev.espalier.dsl.*;
import dev.espalier.runtime.*;
import vendor.Log;
import vendor.Motor;

/** Leaves and hooks from superclasses, interfaces and a library. */
public class Inheritance {
  interface Drives {
    @Action
    Status drive();

    @Condition
    default boolean isClear() {
      return Log.add("isClear");
    }

    @OnStart("drive")
    void prepare();

    @OnEnd("drive")
    default void brake() {
      Log.add("brake");
    }
  }

  interface Lifts {
    @Action
    boolean lift();
  }

  abstract static class Base implements Drives {
    int level = 1;

    @Override
    public void prepare() {
      Log.add("base prepares");
    }

    public boolean lift() {
      return Log.add("lift " + level);
    }

    Object tool() {
      return "plain";
    }

    static void describe() {
      Log.add("base");
    }
  }

  static class Truck extends Base implements Lifts {
    int level = 2;
    final Motor motor = new Motor();

    @Override
    public Status drive() {
      Log.add("drive");
      return Status.RUNNING;
    }

    @Override
    public void prepare() {
      Log.add("truck prepares");
    }

    @Override
    String tool() {
      return "hook";
    }

    static void describe() {
      Log.add("truck");
    }

    @Action
    Status drive(int gear) {
      return Status.FAILURE;
    }

    @OnHalt("drive")
    void shiftDown(int gear) {
      Log.add("shiftDown");
    }

    void note(int value) {
      Log.add(value);
    }
  }

  @BehaviorTree("Hauling")
  static Node<Truck> hauling(TreeBuilder<Truck> bt) {
    return bt.sequence().condition(Drives::isClear).action(Lifts::lift).child(moving(bt));
  }

  static <R extends Drives & Lifts> Node<R> moving(TreeBuilder<R> bt) {
    return bt.sequence().action(r -> r.lift()).action(R::drive);
  }

  @BehaviorTree("Hiding")
  static Node<Truck> hiding(TreeBuilder<Truck> bt) {
    return bt.sequence()
        .action(r -> r.note(r.level))
        .action(r -> r.note(((Base) r).level))
        .action(r -> r.note(r.tool().length()))
        .action(r -> Truck.describe())
        .action(r -> Base.describe())
        .child(asBase(bt));
  }

  static <R extends Base> Node<R> asBase(TreeBuilder<R> bt) {
    return bt.sequence().condition(r -> r.level == 1).action(r -> R.describe());
  }

  @BehaviorTree("Calibrating")
  static Node<Truck> calibrating(TreeBuilder<Truck> bt) {
    return bt.sequence()
        .condition(r -> r.motor.isConnected())
        .action(r -> r.note(r.motor.port + Motor.BUS))
        .action(r -> r.motor.calibrate());
  }

  @BehaviorTree("AnyDriver")
  static Node<Drives> anyDriver(TreeBuilder<Drives> bt) {
    return bt.sequence().condition(r -> r.hashCode() == r.hashCode()).action(Drives::drive);
  }

  public static void main(String[] args) {
    Log.expect(
        new Hauling(new Truck()),
        1,
        "isClear, lift 1, lift 1, truck prepares, drive, RUNNING, brake");
    Log.expectSameAsJava(Truck::new, Inheritance::hiding, Hiding::new);
    Log.expect(
        new Calibrating(new Truck()),
        1,
        "isConnected, 8, calibrate, RUNNING, zeroSensor, releaseBus, armWatchdog");
    Log.expect(new AnyDriver(new Truck()), 1, "truck prepares, drive, RUNNING, brake");
  }
}

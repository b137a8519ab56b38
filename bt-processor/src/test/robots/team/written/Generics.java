package written;

import dev.espalier.annotations.*;
import dev.espalier.dsl.*;
import dev.espalier.runtime.*;
import java.util.*;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.*;
import vendor.*;

/** Types that follow from type arguments, wildcards and bounds. */
public class Generics {
  static class Slot<M extends Motor> {
    M motor;
    List<M> spares;

    Slot(M motor) {
      this.motor = motor;
      spares = List.of(motor);
    }

    class Socket {
      M plugged() {
        return motor;
      }
    }
  }

  abstract static class Fluent<S extends Fluent<S>> {
    abstract S self();

    void done() {
      Log.add("done");
    }
  }

  static class Gripper extends Fluent<Gripper> {
    @Override
    Gripper self() {
      return this;
    }

    void close() {
      Log.add("close");
    }
  }

  static class Servo extends Motor {}

  static class Stepper extends Motor {}

  final Motor motor = new Motor();
  final Servo servo = new Servo();
  final Stepper stepper = new Stepper();
  final List<? extends Motor> motors = List.of(motor);
  final Map<String, ? extends List<? extends Motor>> groups = Map.of("left", motors);
  final Slot<?> any = new Slot<>(motor);
  final Slot<? extends Object> loose = any;
  final Slot<? super Servo> wide = new Slot<Motor>(motor);
  final Slot<Servo>.Socket socket = new Slot<>(servo).new Socket();
  final Fluent<?> fluent = new Gripper();
  final Gripper gripper = new Gripper();
  final Consumer<? super Motor> sink = m -> Log.add("sink");
  final Supplier<? extends Boolean> ready = () -> true;
  final AtomicReference<Double> target = new AtomicReference<>(0.5);
  final Optional<Motor> maybe = Optional.of(motor);
  final Object unknown = motors;

  @SuppressWarnings("rawtypes")
  final Slot raw = any;

  @BehaviorTree
  @SuppressWarnings("unchecked")
  static Node<Generics> wildcards(TreeBuilder<Generics> bt) {
    return bt.sequence()
        .action(r -> r.motors.get(0).set(1))
        .action(r -> r.groups.get("left").get(0).set(2))
        .action(r -> r.any.motor.set(3))
        .action(r -> r.loose.motor.set(4))
        .action(r -> r.wide.motor.set(5))
        .action(r -> r.any.spares.get(0).set(6))
        .action(r -> r.socket.plugged().set(7))
        .action(r -> r.raw.motor.set(8))
        .action(r -> r.fluent.self().self().done())
        .action(r -> r.gripper.self().close())
        .action(r -> r.sink.accept(r.motor))
        .condition(r -> r.ready.get())
        .action(r -> r.motor.set(r.target.get() * 2))
        .action(r -> r.maybe.get().set(9))
        .action(r -> ((List<Motor>) r.unknown).get(0).set(10))
        .condition(r -> r.unknown instanceof List<?>);
  }

  static final Registry.Key<Double> POWER = new Registry.Key<>(0.25);
  static final Registry.Key<Boolean> ARMED = new Registry.Key<>(true);
  static final Registry.Key<List<Servo>> SERVOS = new Registry.Key<>(List.of(new Servo()));
  final Registry parts = new Registry(motor, gripper);
  final Servo[] servos = {servo};

  void pick(Object thing) {
    Log.add("some object");
  }

  void pick(Motor thing) {
    Log.add("a motor");
  }

  void mount(Motor thing) {
    Log.add("mount");
  }

  @BehaviorTree
  static Node<Generics> inference(TreeBuilder<Generics> bt) {
    return bt.sequence()
        .action(r -> r.parts.get(Gripper.class).close())
        .action(r -> r.motor.set(r.parts.get(POWER)))
        .condition(r -> r.parts.get(ARMED))
        .condition(r -> r.parts.get(POWER) < 1)
        .action(r -> r.parts.get(SERVOS).get(0).set(1))
        .action(r -> Registry.first(r.motors).set(2))
        .action(r -> Registry.last(r.servos).set(3))
        .action(r -> Registry.same(r.motors).get(0).set(4))
        .action(r -> Registry.either(true, r.servo, r.stepper).set(5))
        .action(r -> r.pick(Registry.either(true, r.servo, r.gripper)))
        .action(r -> Registry.either(false, null, r.servo).set(6))
        .action(r -> Objects.requireNonNull(r.any.motor).set(7))
        .action(r -> r.parts.<Motor>motor().set(8))
        .action(r -> r.pick(Registry.<Object>first(r.motors)))
        .action(r -> r.mount(r.parts.motor()))
        .action(r -> Motor.class.cast(r.motor).set(9));
  }

  static class Cart<L extends Comparable<L>, M extends Motor> {
    L load;
    M motor;

    Cart(L load, M motor) {
      this.load = load;
      this.motor = motor;
    }

    @Action
    Status carry(L what) {
      Log.add("carry " + what);
      return Status.RUNNING;
    }

    @OnHalt("carry")
    void drop(L what) {
      Log.add("drop " + what);
    }

    @BehaviorTree
    static <A extends Comparable<A>, B extends Motor> Node<Cart<A, B>> any(
        TreeBuilder<Cart<A, B>> bt) {
      return bt.sequence()
          .condition(c -> c.load.compareTo(c.load) == 0)
          .action(c -> c.motor.set(1))
          .action(c -> c.carry(c.load));
    }

    @BehaviorTree
    static Node<Cart<String, ?>> text(TreeBuilder<Cart<String, ?>> bt) {
      return bt.parallel().action(c -> c.carry("x")).action(c -> c.motor.calibrate());
    }
  }

  public static void main(String[] args) {
    Log.expectSameAsJava(Generics::new, Generics::wildcards, GenericsWildcards::new);
    Log.expectSameAsJava(Generics::new, Generics::inference, GenericsInference::new);
    Log.expect(new CartAny<>(new Cart<>(3, new Servo())), 1, "set 1.0, carry 3, RUNNING, drop 3");
    Log.expect(
        new CartText(new Cart<>("", new Servo())),
        1,
        "carry x, calibrate, RUNNING, drop x, zeroSensor, releaseBus, armWatchdog");
  }
}

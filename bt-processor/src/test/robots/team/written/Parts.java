package written;

import dev.espalier.annotations.*;
import dev.espalier.dsl.*;
import dev.espalier.runtime.*;
import java.io.IOException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import vendor.Log;

/** Subsystems, trees that hold trees, and signatures with more than the bare minimum. */
public class Parts {
  @Target(ElementType.TYPE_USE)
  @interface Metres {}

  interface Named {
    String name();
  }

  interface Moves {
    @Action
    Status move(@Metres double distance) throws IOException;

    @OnHalt("move")
    default void stop(double distance) {
      Log.add("stop " + distance);
    }
  }

  static class Joint implements Named, Moves {
    @Override
    public String name() {
      return "joint";
    }

    @Override
    public synchronized Status move(double distance) {
      Log.add("move " + distance);
      return Status.RUNNING;
    }

    @BehaviorTree
    static Node<Joint> homing(TreeBuilder<Joint> bt) {
      return bt.action(j -> j.move(0));
    }
  }

  static class Rack<J extends Named & Moves> {
    J joint;
  }

  static class Job extends CompletableFuture<Boolean> {}

  final @Metres Joint joint = new Joint();
  final Rack<?> rack;
  final List<? extends @Metres Joint> joints = List.of(joint);
  final JointHoming homing = new JointHoming(joint);

  Parts() {
    Rack<Joint> filled = new Rack<>();
    filled.joint = joint;
    rack = filled;
  }

  @Action
  Job plan() {
    Job job = new Job();
    job.complete(false);
    return job;
  }

  @Action
  @Deprecated
  <E extends Exception> void old() throws E {
    Log.add("old");
  }

  @BehaviorTree
  static Node<Parts> all(TreeBuilder<Parts> bt) {
    return bt.parallel()
        .child(bt.invert().action(Parts::plan))
        .action(Parts::old)
        .action(r -> r.joint.move((@Metres double) 1))
        .child(bt.forEach(r -> r.joints, each -> bt.action(r -> each.move(2))))
        .child(bt.on(r -> r.joint, Joint::homing))
        .behavior(r -> r.homing)
        .condition(r -> r.homing.status() == Status.RUNNING && r.rack.joint.name().length() == 5)
        .action(r -> r.rack.joint.move(3));
  }

  public static void main(String[] args) {
    Log.expect(
        new PartsAll(new Parts()),
        1,
        "old, move 1.0, move 2.0, move 0.0, move 0.0, move 3.0, RUNNING, "
            + "stop 1.0, stop 2.0, stop 0.0, stop 0.0, stop 3.0");
  }
}

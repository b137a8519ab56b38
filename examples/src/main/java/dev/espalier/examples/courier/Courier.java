package dev.espalier.examples.courier;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.BehaviorTree;
import dev.espalier.annotations.Control;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.Child;
import dev.espalier.runtime.Children;
import dev.espalier.runtime.Status;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/** Background work, nodes of your own, a subtree for a part, and a tree within a tree. */
final class Courier {
  final Lift lift = new Lift();
  final Behavior docking;
  private final Supplier<Future<Boolean>> planner;
  int odometerMetres;
  int metresToGo = 5;
  int lane;
  String surface = "";

  Courier(Supplier<Future<Boolean>> planner, Dock dock) {
    this.planner = planner;
    docking = new DockApproach(dock);
  }

  @BehaviorTree
  @SuppressWarnings("FutureReturnValueIgnored") // Error Prone cannot see that the tree polls it.
  static Node<Courier> delivery(TreeBuilder<Courier> bt) {
    Node<Courier> drive =
        bt.control(Courier::byLane)
            .action(c -> c.driveOn("road"))
            .action(c -> c.driveOn("pavement"));

    return bt.sequence("delivery")
        .child(bt.timeout(2, SECONDS).action(Courier::planRoute))
        .child(bt.decorator(Courier::withinRange).child(drive))
        .child(bt.on(c -> c.lift, Lift::unload))
        .behavior(c -> c.docking);
  }

  /** Called once and then polled. False fails, and a halt cancels the job. */
  @Action
  Future<Boolean> planRoute() {
    return planner.get();
  }

  @Action
  Status driveOn(String surface) {
    this.surface = surface;
    odometerMetres++;
    return --metresToGo > 0 ? RUNNING : SUCCESS;
  }

  /** A control node: runs the child for the current lane, after halting any other. */
  @Control
  Status byLane(Children lanes) {
    for (int i = 0; i < lanes.size(); i++) {
      if (i != lane) {
        lanes.get(i).halt();
      }
    }
    return lanes.get(lane).tick();
  }

  /** A decorator: a timeout in metres. When it fails, the tree halts its child. */
  @Control
  Status withinRange(Child child, Trip trip) {
    if (!child.isRunning()) {
      trip.startMetres = odometerMetres;
    }
    return odometerMetres - trip.startMetres < 100 ? child.tick() : FAILURE;
  }

  /** Each use of {@link #withinRange} in a tree gets one of these. */
  static final class Trip {
    int startMetres;
  }
}

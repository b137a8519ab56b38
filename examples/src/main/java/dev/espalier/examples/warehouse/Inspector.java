package dev.espalier.examples.warehouse;

import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.BehaviorTree;
import dev.espalier.annotations.Condition;
import dev.espalier.annotations.OnEnd;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Status;
import java.util.ArrayList;
import java.util.List;

/** Patrols a route that is known only at run time, and picks it up again after charging. */
final class Inspector {
  final Warehouse warehouse;
  final List<Waypoint> route = new ArrayList<>();

  Inspector(Warehouse warehouse) {
    this.warehouse = warehouse;
  }

  @BehaviorTree
  static Node<Inspector> patrol(TreeBuilder<Inspector> bt) {
    Node<Inspector> recharge =
        bt.sequence("recharge")
            .action(r -> r.driveTo(Warehouse.CHARGER))
            .waitUntil(r -> r.warehouse.batteryPercent == 100);

    Node<Inspector> round =
        bt.forEach(
                r -> r.route,
                waypoint ->
                    bt.sequence("visit")
                        .action(r -> r.driveTo(waypoint))
                        .action(r -> r.scan(waypoint)))
            .withMemory();

    return bt.reactiveSequence("patrol")
        .child(bt.when(r -> r.batteryBelow(30)).then(recharge))
        .child(round);
  }

  @Condition
  boolean batteryBelow(int percent) {
    return warehouse.batteryPercent < percent;
  }

  @Action
  Status driveTo(Waypoint waypoint) {
    warehouse.speedX = Integer.signum(waypoint.x() - warehouse.x);
    warehouse.speedY = Integer.signum(waypoint.y() - warehouse.y);
    return warehouse.isAt(waypoint) ? SUCCESS : RUNNING;
  }

  @OnEnd("driveTo")
  void brake() {
    warehouse.speedX = 0;
    warehouse.speedY = 0;
  }

  @Action
  void scan(Waypoint waypoint) {
    warehouse.scanned.add(waypoint);
  }
}

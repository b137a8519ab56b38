package golden;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.BehaviorTree;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Status;
import java.util.concurrent.Future;

abstract class Drone {
  @BehaviorTree("DroneTree")
  static Node<Drone> survey(TreeBuilder<Drone> bt) {
    return bt.parallel("climb and upload").action(r -> r.climbTo(40)).action(Drone::uploadMap);
  }

  @Action
  abstract Status climbTo(int metres);

  @Action
  abstract Future<Boolean> uploadMap();
}

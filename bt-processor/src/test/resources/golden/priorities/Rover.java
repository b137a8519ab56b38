package golden;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.BehaviorTree;
import dev.espalier.annotations.Condition;
import dev.espalier.annotations.OnEnd;
import dev.espalier.annotations.OnHalt;
import dev.espalier.annotations.OnStart;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Status;

abstract class Rover {
  @BehaviorTree(value = "RoverTree", onlyIf = "isEnabled")
  static Node<Rover> mission(TreeBuilder<Rover> bt) {
    return bt.reactiveSequence("safety")
        .condition(Rover::isEnabled)
        .child(bt.priorities().when(Rover::isBatteryLow, Rover::dock).otherwise(Rover::patrol));
  }

  @Condition
  abstract boolean isEnabled();

  @Condition
  abstract boolean isBatteryLow();

  @Action
  abstract Status dock();

  @Action
  abstract Status patrol();

  @OnStart("patrol")
  abstract void planRoute();

  @OnHalt("patrol")
  abstract void saveProgress();

  @OnEnd({"dock", "patrol"})
  abstract void stopWheels();
}

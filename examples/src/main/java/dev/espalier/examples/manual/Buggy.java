package dev.espalier.examples.manual;

import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.BehaviorTree;
import dev.espalier.annotations.Condition;
import dev.espalier.annotations.OnEnd;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Status;

/** The robot of the tutorial, with one tree for each step. */
class Buggy {
  int metres;
  int speed;

  @BehaviorTree
  static Node<Buggy> trip(TreeBuilder<Buggy> bt) {
    return bt.action(Buggy::drive);
  }

  @Action
  Status drive() {
    speed = 1;
    return metres < 3 ? RUNNING : SUCCESS;
  }

  @OnEnd("drive")
  void stopWheels() {
    speed = 0;
  }

  boolean eStopPressed;

  @Condition
  boolean isSafe() {
    return !eStopPressed;
  }

  @BehaviorTree
  static Node<Buggy> safeTrip(TreeBuilder<Buggy> bt) {
    return bt.reactiveSequence("safety").condition(Buggy::isSafe).action(Buggy::drive);
  }

  int battery = 100;

  @Action
  Status goHome() {
    speed = -1;
    return metres > 0 ? RUNNING : SUCCESS;
  }

  @OnEnd("goHome")
  void park() {
    speed = 0;
  }

  @BehaviorTree
  static Node<Buggy> carefulTrip(TreeBuilder<Buggy> bt) {
    return bt.reactiveSequence("safety")
        .condition(Buggy::isSafe)
        .child(bt.priorities().latch(b -> b.battery < 20, Buggy::goHome).otherwise(Buggy::drive));
  }
}

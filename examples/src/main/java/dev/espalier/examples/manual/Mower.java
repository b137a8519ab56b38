package dev.espalier.examples.manual;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.BehaviorTree;
import dev.espalier.annotations.Condition;
import dev.espalier.annotations.OnEnd;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Status;

/** A lawn mower whose tree is made of the design patterns, one subtree for each. */
final class Mower {
  boolean lifted;
  boolean raining;
  boolean pathBlocked;
  boolean gpsFix = true;
  boolean wireSignal = true;
  boolean atDock;
  boolean dockBlocked;
  int batteryPercent = 100;
  int stripesLeft = 10;

  double metresPerSecond;
  boolean bladeOn;
  boolean helpWanted;

  @BehaviorTree(unless = "isLifted")
  static Node<Mower> day(TreeBuilder<Mower> bt) {
    return bt.reactiveSequence("safety").condition(m -> !m.isLifted()).child(priorities(bt));
  }

  static Node<Mower> priorities(TreeBuilder<Mower> bt) {
    return bt.priorities()
        .when(m -> m.raining, shelter(bt))
        .latch(m -> m.batteryPercent < 20, recharge(bt))
        .otherwise(work(bt));
  }

  static Node<Mower> shelter(TreeBuilder<Mower> bt) {
    return bt.sequence().child(goHome(bt)).waitUntil(m -> !m.raining);
  }

  static Node<Mower> recharge(TreeBuilder<Mower> bt) {
    return bt.sequence().child(goHome(bt)).waitUntil(m -> m.batteryPercent >= 95);
  }

  static Node<Mower> work(TreeBuilder<Mower> bt) {
    return bt.reactiveSequence("work").waitUntil(Mower::isPathClear).child(mow(bt));
  }

  static Node<Mower> mow(TreeBuilder<Mower> bt) {
    return bt.deadline("mow").child(navigate(bt)).action(Mower::spinBlade);
  }

  static Node<Mower> navigate(TreeBuilder<Mower> bt) {
    return bt.priorities("navigate")
        .when(m -> m.gpsFix, Mower::driveStripes)
        .when(m -> m.wireSignal, Mower::followWire);
  }

  static Node<Mower> goHome(TreeBuilder<Mower> bt) {
    return bt.fallback("goHome")
        .child(persist(bt, 3, bt.action(Mower::dock)))
        .action(Mower::waitForHelp);
  }

  static <T> Node<T> persist(TreeBuilder<T> bt, int attempts, Node<T> job) {
    return bt.retry(attempts).timeout(60, SECONDS).child(job);
  }

  @Condition
  boolean isLifted() {
    return lifted;
  }

  @Condition
  boolean isPathClear() {
    return !pathBlocked;
  }

  @Action(uses = "blade", onlyIf = "isPathClear")
  Status spinBlade() {
    bladeOn = true;
    return RUNNING;
  }

  @OnEnd("spinBlade")
  void stopBlade() {
    bladeOn = false;
  }

  @Action(uses = "wheels")
  Status driveStripes() {
    metresPerSecond = 0.5;
    return stripesLeft > 0 ? RUNNING : SUCCESS;
  }

  @Action(uses = "wheels")
  Status followWire() {
    metresPerSecond = 0.2;
    return stripesLeft > 0 ? RUNNING : SUCCESS;
  }

  @Action(uses = "wheels")
  Status dock() {
    if (dockBlocked) {
      return FAILURE;
    }
    metresPerSecond = 0.3;
    return atDock ? SUCCESS : RUNNING;
  }

  @OnEnd({"driveStripes", "followWire", "dock"})
  void stopWheels() {
    metresPerSecond = 0;
  }

  @Action
  Status waitForHelp() {
    helpWanted = true;
    return atDock ? SUCCESS : RUNNING;
  }

  @OnEnd("waitForHelp")
  void stopCalling() {
    helpWanted = false;
  }
}

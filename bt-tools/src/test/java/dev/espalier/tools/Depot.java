package dev.espalier.tools;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.BehaviorTree;
import dev.espalier.annotations.Condition;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Status;

/** A picking robot with a tree of about 700 nodes, and a shift that depends only on the tick. */
final class Depot {
  int tick;

  @BehaviorTree(traced = true)
  static Node<Depot> shift(TreeBuilder<Depot> bt) {
    return bt.reactiveSequence("safety")
        .condition(Depot::isEStopInactive)
        .child(
            bt.reactiveFallback("priorities")
                .child(
                    bt.reactiveSequence("give way")
                        .condition(Depot::isPersonNear)
                        .action(Depot::holdStill))
                .child(
                    bt.reactiveSequence("recharge")
                        .condition(Depot::isBatteryLow)
                        .action(Depot::dock))
                .child(
                    bt.sequenceWithMemory("round")
                        .child(aisle(bt, "aisle A", 100))
                        .child(aisle(bt, "aisle B", 200))
                        .child(aisle(bt, "aisle C", 300))
                        .child(aisle(bt, "aisle D", 400))
                        .child(aisle(bt, "aisle E", 500))
                        .child(aisle(bt, "aisle F", 600))
                        .child(aisle(bt, "aisle G", 700))
                        .child(aisle(bt, "aisle H", 800))));
  }

  static Node<Depot> aisle(TreeBuilder<Depot> bt, String name, int first) {
    return bt.sequenceWithMemory(name)
        .action(d -> d.enterAisle(first))
        .child(bay(bt, "bay 1", first + 1))
        .child(bay(bt, "bay 2", first + 2))
        .child(bay(bt, "bay 3", first + 3))
        .child(bay(bt, "bay 4", first + 4))
        .child(bay(bt, "bay 5", first + 5))
        .child(bay(bt, "bay 6", first + 6))
        .child(bay(bt, "bay 7", first + 7));
  }

  static Node<Depot> bay(TreeBuilder<Depot> bt, String name, int bay) {
    return bt.fallback(name)
        .condition(d -> d.isEmpty(bay))
        .child(
            bt.sequence("pick")
                .child(bt.timeout(30, SECONDS).action(d -> d.driveTo(bay)))
                .child(bt.parallel().action(d -> d.raiseLift(bay)).action(d -> d.scanShelf(bay)))
                .child(bt.retry(3).action(d -> d.grip(bay)))
                .action(d -> d.stow(bay)))
        .action(d -> d.report(bay));
  }

  @Condition
  boolean isEStopInactive() {
    return tick % 2000 < 1990;
  }

  @Condition
  boolean isPersonNear() {
    return tick % 430 >= 390;
  }

  @Condition
  boolean isBatteryLow() {
    return tick % 1500 >= 1300;
  }

  @Condition
  boolean isEmpty(int bay) {
    return bay % 3 == 0;
  }

  @Action
  Status holdStill() {
    return Status.RUNNING;
  }

  @Action
  Status dock() {
    return Status.RUNNING;
  }

  @Action
  Status enterAisle(int aisle) {
    return doneEvery(53);
  }

  @Action
  Status driveTo(int bay) {
    return doneEvery(61);
  }

  @Action
  Status raiseLift(int bay) {
    return doneEvery(43);
  }

  @Action
  Status scanShelf(int bay) {
    return doneEvery(29);
  }

  @Action
  Status grip(int bay) {
    return tick % 57 == 0 ? Status.FAILURE : doneEvery(19);
  }

  @Action
  Status stow(int bay) {
    return doneEvery(23);
  }

  @Action
  void report(int bay) {}

  private Status doneEvery(int ticks) {
    return tick % ticks == 0 ? Status.SUCCESS : Status.RUNNING;
  }
}

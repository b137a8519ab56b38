package dev.espalier.tools;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.BehaviorTree;
import dev.espalier.annotations.Condition;
import dev.espalier.annotations.Handover;
import dev.espalier.annotations.OnHalt;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Status;

/** A robot whose leaves do as its fields say. */
final class Cart {
  /** It tries to break out of every format. */
  static final String ODD =
      "</script><img src=x onerror=alert(1)> \"q\" \\N &amp; `b` {{page.css}} $1 车";

  enum Mode {
    DRIVE,
    SCAN
  }

  boolean safe = true;
  boolean low;
  boolean arrived;
  Mode mode = Mode.DRIVE;
  Status scanning = Status.RUNNING;

  Runnable whileDriving = () -> {};

  @BehaviorTree(traced = true)
  static Node<Cart> errand(TreeBuilder<Cart> bt) {
    return bt.reactiveSequence("safety")
        .condition(Cart::isSafe)
        .child(
            bt.reactiveFallback(ODD)
                .child(
                    bt.sequence("recharge")
                        .condition(c -> c.batteryBelow(20))
                        .condition(Cart::hasDock)
                        .action(Cart::charge))
                .child(
                    bt.parallel()
                        .child(bt.timeout(5, SECONDS).action(Cart::drive))
                        .action(Cart::scan)));
  }

  @BehaviorTree(traced = true, handover = Handover.START_FIRST)
  static Node<Cart> hasty(TreeBuilder<Cart> bt) {
    return errand(bt);
  }

  @BehaviorTree
  static Node<Cart> untraced(TreeBuilder<Cart> bt) {
    return errand(bt);
  }

  @BehaviorTree(traced = true)
  static Node<Cart> modes(TreeBuilder<Cart> bt) {
    return bt.until(Cart::hasArrived)
        .child(
            bt.switchOn(c -> c.mode)
                .when(Mode.DRIVE, bt.action(Cart::drive))
                .when(Mode.SCAN, bt.action(Cart::scan)));
  }

  @BehaviorTree(traced = true)
  @SuppressWarnings("espalier") // The restart that it warns of is what the tests want.
  static Node<Cart> rivals(TreeBuilder<Cart> bt) {
    return bt.reactiveSequence().condition(Cart::isSafe).action(Cart::scan).action(Cart::drive);
  }

  @Condition
  boolean isSafe() {
    return safe;
  }

  @Condition
  boolean batteryBelow(int percent) {
    return low;
  }

  @Condition
  boolean hasDock() {
    return true;
  }

  @Condition
  boolean hasArrived() {
    return arrived;
  }

  @Action
  Status charge() {
    return low ? Status.RUNNING : Status.SUCCESS;
  }

  @Action
  Status drive() {
    whileDriving.run();
    return Status.RUNNING;
  }

  @OnHalt("drive")
  void brake() {}

  @Action
  Status scan() {
    return scanning;
  }
}

package dev.espalier.examples.game;

import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.BehaviorTree;
import dev.espalier.annotations.Condition;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Status;

/** A guard on a castle wall, who flees, fights or makes the rounds. */
final class Guard {
  static final int FULL_HEALTH = 100;

  final Castle castle;
  final double post;
  double position;
  int health = FULL_HEALTH;

  Guard(Castle castle, double post) {
    this.castle = castle;
    this.post = post;
    position = post;
  }

  @BehaviorTree
  static Node<Guard> duty(TreeBuilder<Guard> bt) {
    return bt.reactiveFallback("duty").child(flee(bt)).child(fight(bt)).child(makeRounds(bt));
  }

  static Node<Guard> flee(TreeBuilder<Guard> bt) {
    return bt.sequence("flee")
        .condition(g -> g.health < 25)
        .action(g -> g.moveTo(g.post, 4))
        .sleep(5, SECONDS)
        .action(g -> g.health = FULL_HEALTH);
  }

  static Node<Guard> fight(TreeBuilder<Guard> bt) {
    return bt.reactiveSequence("fight")
        .condition(g -> g.intruderWithin(10))
        .child(bt.until(g -> g.intruderWithin(1)).action(g -> g.moveTo(g.castle.intruder, 3)))
        .child(bt.rateLimit(1).action(Guard::strike));
  }

  static Node<Guard> makeRounds(TreeBuilder<Guard> bt) {
    return bt.sequence("rounds")
        .child(
            bt.randomSequence()
                .action(g -> g.moveTo(g.post - 2, 1))
                .action(g -> g.moveTo(g.post + 2, 1)))
        .child(bt.forceSuccess().child(bt.sequence("doze").chance(0.25).sleep(3, SECONDS)));
  }

  @Condition
  boolean intruderWithin(double metres) {
    return Math.abs(castle.intruder - position) <= metres;
  }

  @Action
  Status moveTo(double target, double metresPerSecond) {
    double stride = metresPerSecond * Castle.FRAME_SECONDS;
    if (Math.abs(target - position) <= stride) {
      position = target;
      return SUCCESS;
    }
    position += Math.copySign(stride, target - position);
    return RUNNING;
  }

  @Action
  void strike() {
    castle.blows++;
  }
}
